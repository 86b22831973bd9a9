/* One-dimensional arrays and attributes, of numbers or text. */
#pragma once

#include "datasets/readers/hdf5/hdf5-file.h"
#include "datasets/table/build.h"

/* A data set, or one field of its records. */
typedef struct {
  KsHdf5File *file;
  KsHandle data;
  const char *member; /* NULL for the data set itself. */
  const char *path;   /* For messages. */
} KsHdf5Field;

KsHandle ks_hdf5_field_get_type(KsHdf5Field field);

/* The type in memory with which HDF5 reads just this field, each value as `type`. */
KsHandle ks_hdf5_field_wrap(KsHdf5Field field, KsHandle type);

/* How many values it has, or -1 unless it is a one-dimensional array of numbers or text. */
gssize ks_hdf5_field_count(KsHdf5Field field);

/* Reads one that must have `rows` values. Booleans become text. */
KsColumn *ks_hdf5_read_column(KsHdf5Field field, const char *name, gsize rows, GError **error);

/* The same as numbers, whatever they stand for. Free with g_free(). */
double *ks_hdf5_read_numbers(KsHdf5Field field, gsize rows, GError **error);

/* Makes text of a column of numbers. */
void ks_column_spell_numbers(KsColumn *column, gsize rows);

/* An attribute's strings, or NULL. */
GStrv ks_hdf5_read_texts(KsHandle object, const char *attribute);

/* Whether an attribute is two whole numbers that are not negative, which it then writes. */
gboolean ks_hdf5_read_pair(KsHandle object, const char *attribute, gsize pair[2]);
