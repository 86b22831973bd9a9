/* AnnData's elements, as version 0.8 and later encode them. */
#pragma once

#include "datasets/readers/hdf5/hdf5-file.h"
#include "engine/core/matrix.h"

/* A group to write into. All that share `failed` set it when HDF5 does. */
typedef struct {
  KsHandle group;
  gboolean *failed;
} KsH5adPlace;

static inline void ks_h5ad_place_clear(KsH5adPlace *place) {
  ks_handle_close(place->group);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsH5adPlace, ks_h5ad_place_clear)

/* Opens a group, or makes it with that encoding. */
KsH5adPlace ks_h5ad_enter(KsH5adPlace parent, const char *name, const char *encoding,
                          const char *version);

/* Sets an attribute to one string, or to a list of them. */
void ks_h5ad_set_text(KsH5adPlace place, const char *attribute, const char *text);
void ks_h5ad_set_texts(KsH5adPlace place, const char *attribute, const GPtrArray *texts);

/* An array of values of an HDF5 type, with one axis if `columns` is 0. */
void ks_h5ad_write_array(KsH5adPlace place, const char *name, KsHandle type, gconstpointer values,
                         gsize rows, gsize columns);
void ks_h5ad_write_strings(KsH5adPlace place, const char *name, const GPtrArray *texts);
void ks_h5ad_write_categories(KsH5adPlace place, const char *name, const GPtrArray *categories,
                              const gint32 *codes, gsize rows);
void ks_h5ad_write_matrix(KsH5adPlace place, const char *name, const KsMatrix *matrix);
