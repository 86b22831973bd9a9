#include "datasets/writers/embedding.h"

#include "datasets/writers/csv.h"
#include "datasets/writers/file.h"
#include "engine/core/context.h"

#include <string.h>

/* The points in input order: a merge of the two splits, each of which is in order. */
static guint32 *order_points(const KsPrepared *prepared) {
  gsize split = prepared->problem->train->rows, count = ks_problem_count_points(prepared->problem);
  const guint32 *rows = prepared->source_rows;
  guint32 *points = g_new0(guint32, count);
  for (gsize i = 0, train = 0, test = split; i < count; i++)
    points[i] = test == count || (train < split && rows[train] < rows[test]) ? train++ : test++;
  return points;
}

static GString *build_csv(const KsPrepared *prepared, const KsDense *coordinates) {
  GString *csv = g_string_new("row,label,split,");
  ks_csv_add_numbered(csv, "dim", coordinates->columns);
  ks_csv_end_row(csv);
  g_autofree guint32 *points = order_points(prepared);
  for (gsize i = 0; i < coordinates->rows; i++) {
    gsize point = points[i];
    g_autofree char *label = ks_prepared_format_label(prepared, point);
    ks_csv_add_number(csv, prepared->source_rows[point] + 1);
    ks_csv_add_text(csv, label);
    ks_csv_add_text(csv, point < prepared->problem->train->rows ? "train" : "test");
    for (gsize axis = 0; axis < coordinates->columns; axis++)
      ks_csv_add_number(csv, ks_dense_row(coordinates, point)[axis]);
    ks_csv_end_row(csv);
  }
  return csv;
}

/* Format 1.0: a magic string, the version, the header's length, and a header padded to 128. */
static GString *build_npy(const KsPrepared *prepared, const KsDense *coordinates) {
  static const char start[] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, 118, 0};
  g_autofree char *header = g_strdup_printf(
      "{'descr': '%cf8', 'fortran_order': False, 'shape': (%zu, %zu), }",
      G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>', coordinates->rows, coordinates->columns);
  GString *npy = g_string_new_len(start, sizeof start);
  g_string_append_printf(npy, "%-117s\n", header);
  g_autofree guint32 *points = order_points(prepared);
  for (gsize i = 0; i < coordinates->rows; i++)
    g_string_append_len(npy, (const char *)ks_dense_row(coordinates, points[i]),
                        (gssize)(coordinates->columns * sizeof(double)));
  return npy;
}

typedef struct {
  const char *ending;
  GString *(*build)(const KsPrepared *prepared, const KsDense *coordinates);
} Format;

static const Format *find_format(const char *path, GError **error) {
  static const Format formats[] = {{".csv", build_csv}, {".npy", build_npy}};
  const char *ending = strrchr(path, '.');
  for (gsize i = 0; ending && i < G_N_ELEMENTS(formats); i++)
    if (g_ascii_strcasecmp(ending, formats[i].ending) == 0)
      return &formats[i];
  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, KS_ERROR, KS_ERROR_USAGE,
              "Cannot write coordinates to “%s”: the name must end in .csv or .npy", name);
  return NULL;
}

char *ks_embedding_format_csv(const KsPrepared *prepared, const KsDense *coordinates) {
  return g_string_free(build_csv(prepared, coordinates), FALSE);
}

gboolean ks_embedding_check_path(const char *path, GError **error) {
  return find_format(path, error) != NULL;
}

gboolean ks_embedding_write(const KsPrepared *prepared, const KsDense *coordinates,
                            const char *path, GError **error) {
  const Format *format = find_format(path, error);
  if (!format)
    return FALSE;
  g_autoptr(GString) contents = format->build(prepared, coordinates);
  return ks_file_save(path, contents->str, contents->len, error);
}
