/* The USPS digits. A line is the digit, then 256 pixels from -1 (paper) to 1 (ink). */
#include "datasets/catalogue/sources.h"
#include "datasets/readers/input.h"
#include "datasets/table/build.h"

#include <math.h>
#include <string.h>

#define SIDE 16
#define TEST_ROWS 2007
#define PIXELS ((gsize)SIDE * SIDE)
#define MAXIMUM_TEXT_SIZE ((gsize)64 << 20)

static const gsize train_counts[10] = {1194, 1005, 731, 658, 652, 556, 664, 645, 542, 644};
static const gsize test_counts[10] = {359, 264, 198, 166, 200, 160, 170, 147, 166, 177};

typedef struct {
  double digit;
  float pixels[PIXELS];
} Scan;

static gboolean parse_scan(const char *line, Scan *scan) {
  char *end = NULL;
  scan->digit = g_ascii_strtod(line, &end);
  for (gsize k = 0; k < PIXELS; k++) {
    line = end;
    double value = g_ascii_strtod(line, &end);
    if (end == line || !(fabs(value) <= 1))
      return FALSE;
    scan->pixels[k] = (float)((value + 1) / 2);
  }
  return !*g_strchug(end) && scan->digit >= 0 && scan->digit <= 9 &&
         scan->digit == rint(scan->digit);
}

/* Public copies differ in their bytes, so a file is known by its shape and class counts. */
static gboolean read_scans(const KsRemoteFile *file, const char *path, GArray *scans,
                           KsContext *context, GError **error) {
  g_autoptr(KsInput) input = ks_input_open(path, context, error);
  g_autoptr(GString) text = input ? ks_input_read_rest(input, MAXIMUM_TEXT_SIZE, error) : NULL;
  if (!text)
    return FALSE;
  gsize counts[10] = {0}, number = 1;
  for (char *rest = text->str, *line; (line = strsep(&rest, "\n")); number++) {
    Scan scan;
    if (!*g_strchug(line))
      continue;
    if (!parse_scan(line, &scan))
      return ks_data_fail(error, KS_ERROR_DATA,
                          "%s, line %zu: expected a digit and 256 pixels from -1 to 1", input->name,
                          number);
    if (!ks_progress_check_row(context, "Reading digits", scans->len, 0, error))
      return FALSE;
    counts[(int)scan.digit]++;
    g_array_append_val(scans, scan);
  }
  if (memcmp(counts, file == &ks_usps_test_file ? test_counts : train_counts, sizeof counts) != 0)
    return ks_data_fail(error, KS_ERROR_DATA, "%s does not have the published count of each digit",
                        input->name);
  return TRUE;
}

static gboolean verify(const KsRemoteFile *file, const char *path, GError **error) {
  g_autoptr(GArray) scans = g_array_new(FALSE, FALSE, sizeof(Scan));
  return read_scans(file, path, scans, NULL, NULL) ||
         ks_data_fail(error, KS_ERROR_DATA, "what arrived is not the USPS digits");
}

const KsRemoteFile ks_usps_train_file = {
    "zip.train.gz", "https://hastie.su.domains/ElemStatLearn/datasets/zip.train.gz",
    MAXIMUM_TEXT_SIZE, NULL, verify};
const KsRemoteFile ks_usps_test_file = {
    "zip.test.gz", "https://hastie.su.domains/ElemStatLearn/datasets/zip.test.gz",
    MAXIMUM_TEXT_SIZE, NULL, verify};

KsDataset *ks_load_usps(const KsCatalogueEntry *entry, guint64 seed, KsContext *context,
                        GError **error) {
  g_autoptr(GArray) scans = g_array_new(FALSE, FALSE, sizeof(Scan));
  for (const KsRemoteFile *const *file = entry->files; *file; file++) {
    g_autofree char *path = ks_remote_file_get(*file, context, error);
    if (!path || !read_scans(*file, path, scans, context, error))
      return NULL;
  }
  KsDataset *dataset = ks_dataset_new(entry->title, entry->rows, KS_SCALE_NONE);
  dataset->matrix = ks_matrix_new(entry->rows, PIXELS);
  ks_dataset_set_image(dataset, (KsImageShape){SIDE, SIDE, .ink_is_high = TRUE, .high = 1});
  KsColumn *label = ks_dataset_add_column(dataset, "digit", KS_ROLE_LABEL);
  label->numbers = g_new(double, entry->rows);

  const KsSubset *subset = entry->recipe;
  gsize taken[10] = {0}, row = 0;
  for (guint i = 0; i < scans->len; i++) {
    const Scan *scan = &g_array_index(scans, Scan, i);
    int digit = (int)scan->digit;
    const char name[] = {(char)('0' + digit), '\0'};
    if (subset && (!g_strv_contains(subset->classes, name) || taken[digit]++ >= subset->rows_each))
      continue;
    label->numbers[row] = digit;
    memcpy(dataset->matrix->values + row++ * PIXELS, scan->pixels, sizeof scan->pixels);
  }
  g_assert(row == entry->rows);
  if (entry->files[1])
    ks_dataset_split_at(dataset, entry->rows - TEST_ROWS);
  return dataset;
}
