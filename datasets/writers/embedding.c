#include "datasets/writers/embedding.h"

#include "engine/core/context.h"

#include <string.h>

/* The points in input order: a merge of the two splits, each of which is in order. */
static guint32 *order_points(const KsPrepared *prepared) {
  gsize split = prepared->problem->train->rows, count = ks_problem_count_points(prepared->problem);
  const guint32 *rows = prepared->source_rows;
  guint32 *points = g_new(guint32, count);
  for (gsize i = 0, train = 0, test = split; i < count; i++)
    points[i] = test == count || (train < split && rows[train] < rows[test]) ? train++ : test++;
  return points;
}

static gboolean is_number(const char *text) {
  char *end;
  g_ascii_strtod(text, &end);
  return !*end && !text[strspn(text, "0123456789+-.eE")];
}

/* A lone sign, a common class name, is no formula. */
static gboolean looks_like_formula(const char *text) {
  return strlen(text) > 1 && strchr("=+-@\t\r", text[0]) && !is_number(text);
}

static void append_text_field(GString *csv, const char *text) {
  g_autoptr(GString) field = g_string_new(text);
  if (looks_like_formula(text))
    g_string_prepend_c(field, '\'');
  g_string_replace(field, "\"", "\"\"", 0);
  /* Spreadsheets may split at semicolons and tabs too. */
  const char *quote = strpbrk(text, ",;\t\"\r\n") ? "\"" : "";
  g_string_append_printf(csv, "%s%s%s", quote, field->str, quote);
}

static GString *build_csv(const KsPrepared *prepared, const KsDense *coordinates) {
  GString *csv = g_string_new("row,label,split");
  for (gsize axis = 0; axis < coordinates->columns; axis++)
    g_string_append_printf(csv, ",dim%zu", axis + 1);
  g_string_append_c(csv, '\n');
  g_autofree guint32 *points = order_points(prepared);
  for (gsize i = 0; i < coordinates->rows; i++) {
    gsize point = points[i];
    g_autofree char *label = ks_prepared_format_label(prepared, point);
    g_string_append_printf(csv, "%u,", prepared->source_rows[point] + 1);
    append_text_field(csv, label ? label : "");
    g_string_append(csv, point < prepared->problem->train->rows ? ",train" : ",test");
    for (gsize axis = 0; axis < coordinates->columns; axis++) {
      char number[G_ASCII_DTOSTR_BUF_SIZE];
      g_ascii_dtostr(number, sizeof number, ks_dense_row(coordinates, point)[axis]);
      g_string_append(g_string_append_c(csv, ','), number);
    }
    g_string_append_c(csv, '\n');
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
  return g_file_set_contents(path, contents->str, (gssize)contents->len, error);
}
