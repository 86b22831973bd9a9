#include "datasets/readers/cells/matrix-market.h"

#include "datasets/readers/text/lines.h"
#include "datasets/table/matrix-builder.h"
#include "datasets/table/size-limits.h"
#include "datasets/table/text.h"

#include <math.h>

#define BANNER "%%MatrixMarket"
#define MOST_WORDS 3
/* An entry as it is listed, and again in the matrix. */
#define ENTRY_BYTES 20

typedef struct {
  KsLines lines;
  gboolean is_array, is_pattern, transposes;
  int mirror; /* What an entry is multiplied by across the diagonal, or 0. */
  guint64 shape[2], listed;
  gsize count;
  guint32 *places[2];
  float *values;
} Reading;

static void clear_reading(Reading *reading) {
  ks_lines_clear(&reading->lines);
  g_free(reading->places[0]);
  g_free(reading->places[1]);
  g_free(reading->values);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, clear_reading)

gboolean ks_matrix_market_recognises(const KsInput *input) {
  return g_ascii_strncasecmp(input->block + ks_input_get_mark_size(input), BANNER,
                             strlen(BANNER)) == 0;
}

static gboolean read_banner(Reading *reading, GError **error) {
  char *line = NULL;
  if (!ks_lines_next(&reading->lines, '\0', &line, error))
    return FALSE;
  g_autofree char *banner = g_ascii_strdown(line ? line : "", -1);
  reading->is_array = strstr(banner, "array") != NULL;
  reading->is_pattern = strstr(banner, "pattern") != NULL;
  reading->mirror = strstr(banner, "skew") ? -1 : strstr(banner, "symmetric") != NULL;
  if (strstr(banner, "complex"))
    return ks_lines_fail(&reading->lines, error, KS_ERROR_DATA,
                         "the matrix holds complex numbers, which cannot be features");
  return g_regex_match_simple(
             "^%%matrixmarket\\s+matrix\\s+(coordinate|array(?!\\s+pattern))\\s+(real|double|"
             "integer|unsigned-integer|pattern)\\s+(general|symmetric|skew-symmetric)$",
             banner, 0, 0) ||
         ks_lines_fail(&reading->lines, error, KS_ERROR_DATA,
                       "this should be a header such as “%s matrix coordinate real general”",
                       BANNER);
}

/* Splits the next line into exactly `wanted` words. */
static gboolean read_words(Reading *reading, char **words, int wanted, GError **error) {
  char *line = NULL;
  if (!ks_lines_next(&reading->lines, '%', &line, error))
    return FALSE;
  if (!line) {
    ks_data_fail(error, KS_ERROR_DATA,
                 "%s is cut short: it ends before the %" G_GUINT64_FORMAT
                 " entries that it promises",
                 reading->lines.input->name, reading->listed);
    return FALSE;
  }
  int count = 0;
  for (char *word; count <= wanted && (word = strsep(&line, KS_BLANKS));)
    if (*word && count++ < wanted)
      words[count - 1] = word;
  if (count != wanted)
    ks_lines_fail(&reading->lines, error, KS_ERROR_DATA, "this line should have %d %s", wanted,
                  wanted == 1 ? "number" : "numbers");
  return count == wanted;
}

static gboolean read_sizes(Reading *reading, GError **error) {
  char *words[MOST_WORDS] = {NULL, NULL, NULL};
  guint64 *sizes[] = {&reading->shape[0], &reading->shape[1], &reading->listed};
  int count = reading->is_array ? 2 : 3;
  if (!read_words(reading, words, count, error))
    return FALSE;
  for (int k = 0; k < count; k++)
    if (!g_ascii_string_to_unsigned(words[k], 10, k < 2, G_MAXUINT64, sizes[k], NULL))
      return ks_lines_fail(&reading->lines, error, KS_ERROR_DATA, "“%.80s” is not a size",
                           words[k]);
  guint64 rows = reading->shape[0], columns = reading->shape[1];
  if (reading->mirror && rows != columns)
    return ks_lines_fail(&reading->lines, error, KS_ERROR_DATA,
                         "a symmetric matrix must be square");
  if (reading->is_array)
    reading->listed = reading->mirror ? rows * (rows + reading->mirror) / 2 : rows * columns;
  if (MAX(rows, columns) > KS_MAXIMUM_ROWS ||
      reading->listed > KS_MAXIMUM_CELLS / (reading->mirror ? 2 : 1))
    return ks_lines_fail(&reading->lines, error, KS_ERROR_TOO_LARGE,
                         "a matrix may have at most %d rows or columns, and %d entries",
                         KS_MAXIMUM_ROWS, KS_MAXIMUM_CELLS);
  gsize room = reading->listed * (reading->mirror ? 2 : 1) + 1;
  if (!ks_data_check_room(reading->lines.input->name, rows, room * ENTRY_BYTES, error))
    return FALSE;
  reading->places[0] = g_new0(guint32, room);
  reading->places[1] = g_new0(guint32, room);
  reading->values = g_new0(float, room);
  return TRUE;
}

static void add_entry(Reading *reading, gsize row, gsize column, double value) {
  reading->places[reading->transposes][reading->count] = (guint32)row;
  reading->places[!reading->transposes][reading->count] = (guint32)column;
  reading->values[reading->count] = (float)value;
  reading->count += value != 0;
}

/* An array's `place` is the entry's already. */
static gboolean read_entry(Reading *reading, gsize place[2], GError **error) {
  char *words[MOST_WORDS] = {NULL, NULL, NULL};
  int indices = reading->is_array ? 0 : 2;
  if (!read_words(reading, words, indices + !reading->is_pattern, error))
    return FALSE;
  for (int k = 0; k < indices; k++) {
    double index = 0;
    if (!ks_number_parse(words[k], &index) || !(index >= 1 && index <= (double)reading->shape[k]) ||
        index != floor(index))
      return ks_lines_fail(&reading->lines, error, KS_ERROR_DATA,
                           "“%.80s” is not a %s from 1 to %" G_GUINT64_FORMAT, words[k],
                           k ? "column" : "row", reading->shape[k]);
    place[k] = (gsize)index - 1;
  }
  double value = 1;
  if (!reading->is_pattern &&
      (!ks_number_parse(words[indices], &value) || fabs(value) > G_MAXFLOAT))
    return ks_lines_fail(&reading->lines, error, KS_ERROR_DATA,
                         "“%.80s” is not a number, or is too large", words[indices]);
  add_entry(reading, place[0], place[1], value);
  if (reading->mirror && place[0] != place[1])
    add_entry(reading, place[1], place[0], reading->mirror * value);
  return TRUE;
}

static gboolean read_entries(Reading *reading, GError **error) {
  gsize place[2] = {reading->mirror < 0, 0};
  for (guint64 i = 0; i < reading->listed; i++) {
    if (!read_entry(reading, place, error))
      return FALSE;
    if (++place[0] == reading->shape[0]) {
      place[1]++;
      place[0] = reading->mirror ? place[1] + (reading->mirror < 0) : 0;
    }
  }
  char *line = NULL;
  return ks_lines_next(&reading->lines, '%', &line, error) &&
         (!line || ks_lines_fail(&reading->lines, error, KS_ERROR_DATA,
                                 "there are more entries than the %" G_GUINT64_FORMAT
                                 " that the file promises",
                                 reading->listed));
}

static KsMatrix *gather(const Reading *reading, gboolean is_dense) {
  gsize rows = reading->shape[reading->transposes], columns = reading->shape[!reading->transposes];
  KsMatrix *matrix =
      is_dense ? ks_matrix_new(rows, columns) : ks_matrix_new_sparse(rows, columns, reading->count);
  for (gsize k = 0; k < reading->count; k++)
    if (is_dense)
      matrix->values[reading->places[0][k] * columns + reading->places[1][k]] = reading->values[k];
    else
      matrix->starts[reading->places[0][k] + 1]++;
  if (is_dense)
    return matrix;
  for (gsize i = 0; i < rows; i++)
    matrix->starts[i + 1] += matrix->starts[i];
  g_autofree gsize *next = g_memdup2(matrix->starts, rows * sizeof *next);
  for (gsize k = 0; k < reading->count; k++) {
    gsize at = next[reading->places[0][k]]++;
    matrix->indices[at] = reading->places[1][k];
    matrix->values[at] = reading->values[k];
  }
  ks_matrix_order_entries(matrix);
  return matrix;
}

KsMatrix *ks_matrix_market_read(KsInput *input, gboolean transposes, gboolean may_be_dense,
                                GError **error) {
  g_auto(Reading) reading = {ks_lines_open(input), .transposes = transposes};
  return read_banner(&reading, error) && read_sizes(&reading, error) &&
                 read_entries(&reading, error)
             ? gather(&reading, reading.is_array && may_be_dense)
             : NULL;
}
