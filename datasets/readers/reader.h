/* The file formats. A format exports a KsReader, and has one entry in reader.c. */
#pragma once

#include "datasets/readers/input.h"

/* The members of KsImport that a reader heeds. */
typedef enum {
  KS_CHOOSES_HEADER = 1 << 0,
  KS_CHOOSES_SEPARATOR = 1 << 1,
  KS_CHOOSES_DECIMAL = 1 << 2,
  KS_CHOOSES_SHEET = 1 << 3,
  KS_CHOOSES_ARRAY = 1 << 4,
  KS_CHOOSES_SAMPLES_IN = 1 << 5,
  KS_CHOOSES_ENCODING = 1 << 6,
} KsChoices;

typedef struct {
  const char *name; /* For --format. */
  const char *title;
  KsChoices choices;
  gboolean reads_text;  /* Its input is decoded first. */
  gboolean holds_table; /* Its columns may be of any kind, and its samples may be in columns. */
  gboolean knows_roles; /* The format itself says which column is the label. */
  /* Whether this is the format, judging by the name and the first block. */
  gboolean (*recognises)(const KsInput *input);
  /* Records what it settled on in the data set's `reading`. */
  KsDataset *(*read)(KsInput *input, const KsImport *import, GError **error);
  /* The names of the sheets or arrays to choose from. NULL for a format that has none. */
  GStrv (*list_parts)(KsInput *input, GError **error);
} KsReader;

extern const KsReader ks_reader_arff;
extern const KsReader ks_reader_csv;
extern const KsReader ks_reader_xlsx;
extern const KsReader ks_reader_folder;
extern const KsReader ks_reader_npy;
extern const KsReader ks_reader_npz;
extern const KsReader ks_reader_idx;
extern const KsReader ks_reader_mat;
extern const KsReader ks_reader_model;
extern const KsReader ks_reader_libsvm;
extern const KsReader ks_reader_xls;
extern const KsReader ks_reader_h5ad;
extern const KsReader ks_reader_10x;
extern const KsReader ks_reader_mtx;
extern const KsReader ks_reader_parquet;
extern const KsReader ks_reader_json;
extern const KsReader ks_reader_expression;
extern const KsReader ks_reader_triangle;

/* Those that it heeds, or that the checks do for it. */
static inline KsChoices ks_reader_get_choices(const KsReader *reader) {
  return reader->choices | (reader->holds_table ? KS_CHOOSES_SAMPLES_IN : 0);
}

/* The reader that import->format names, or else the first that recognises the input. For a text
 * format, the input is then decoded. */
const KsReader *ks_reader_find(KsInput *input, const KsImport *import, GError **error);

/* The reader of that name in any letter case, or NULL. */
const KsReader *ks_reader_find_named(const char *name);

/* The name of every format. */
GStrv ks_reader_list_names(void);

/* Reads an input that is at its first block. `import` may be NULL. */
KsDataset *ks_read_input(KsInput *input, const KsImport *import, GError **error);
