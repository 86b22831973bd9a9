/* Distances that are not laid out as a table: PHYLIP's, and any triangle whose rows grow or shrink
 * by one number. They are read as the whole square. */
#include "datasets/readers/reader.h"
#include "datasets/readers/text/lines.h"
#include "datasets/table/build.h"
#include "datasets/table/text.h"

#include <math.h>
#include <stdlib.h>

#define MOST_ROWS 30000
#define FEWEST_ROWS 3
#define PEEKED_ROWS 40
#define PHYLIP_NAME_SIZE 10

/* A row: its name, and then the numbers that end it. The first of those may be the name. */
typedef struct {
  char *name, *first_word;
  GArray *numbers;
  gsize line;
} Record;

typedef struct {
  GArray *records;
  guint64 promised; /* By PHYLIP's first line, or 0. */
  char *first_heading;
} Records;

static void clear_record(gpointer data) {
  Record *record = data;
  g_free(record->name);
  g_free(record->first_word);
  g_array_unref(record->numbers);
}

static void clear_records(Records *all) {
  g_clear_pointer(&all->records, g_array_unref);
  g_free(all->first_heading);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Records, clear_records)

static Record *get(const Records *all, gsize index) {
  return &g_array_index(all->records, Record, index);
}

static gboolean is_placeholder(const char *word) {
  return g_str_equal(word, "NA") || g_str_equal(word, "-");
}

/* Sets `texts` to how many fields come before the numbers. */
static Record split(char *line, gsize *texts) {
  const char *separators = strchr(line, '\t') || !strpbrk(line, ";,") ? KS_BLANKS
                           : strchr(line, ';')                        ? ";"
                                                                      : ",";
  g_autoptr(GString) name = g_string_new(NULL), pending = g_string_new(NULL);
  Record record = {.numbers = g_array_new(FALSE, FALSE, sizeof(double))};
  *texts = 0;
  for (char *word; (word = strsep(&line, separators));) {
    word = g_strstrip(g_strdelimit(word, "\"", ' '));
    double number = 0;
    if (!*word || (record.first_word && is_placeholder(word)))
      continue;
    record.first_word = record.first_word ? record.first_word : g_strdup(word);
    g_autofree char *pointed = strchr(word, ',') ? g_strdelimit(g_strdup(word), ",", '.') : NULL;
    if (pending->len < PHYLIP_NAME_SIZE)
      g_string_append_printf(pending, "%s ", word);
    if (ks_number_parse(pointed ? pointed : word, &number) && isfinite(number)) {
      g_array_append_val(record.numbers, number);
      continue;
    }
    *texts += record.numbers->len + 1;
    g_array_set_size(record.numbers, 0);
    g_string_append(name, pending->str);
    g_string_truncate(pending, 0);
  }
  record.name = g_strchomp(g_strdup(name->str));
  return record;
}

static void take_line(Records *all, const KsLines *lines, char *line) {
  gboolean is_first = all->records->len == 0 && !all->promised && !all->first_heading;
  if (is_first &&
      g_ascii_string_to_unsigned(line, 10, FEWEST_ROWS, G_MAXUINT32, &all->promised, NULL))
    return;
  gsize texts;
  Record record = split(line, &texts);
  record.line = lines->number;
  gboolean wraps = all->promised && texts == 0 && all->records->len > 0 && *get(all, 0)->name;
  if (is_first && texts >= 2 && record.numbers->len == 0)
    all->first_heading = g_steal_pointer(&record.first_word);
  else if (wraps)
    g_array_append_vals(get(all, all->records->len - 1)->numbers, record.numbers->data,
                        record.numbers->len);
  if (record.first_word && !wraps)
    g_array_append_val(all->records, record);
  else
    clear_record(&record);
}

static gboolean read_records(KsLines *lines, gsize most, Records *all, GError **error) {
  all->records = g_array_new(FALSE, FALSE, sizeof(Record));
  g_array_set_clear_func(all->records, clear_record);
  for (char *line = NULL; all->records->len < most;) {
    if (!ks_lines_next(lines, '#', &line, error))
      return FALSE;
    if (!line)
      break;
    take_line(all, lines, line);
  }
  return TRUE;
}

/* By how many numbers each row is longer than the last. */
static int find_step(const Records *all) {
  return (int)get(all, 1)->numbers->len - (int)get(all, 0)->numbers->len;
}

/* The first of `count` rows that breaks the pattern, or `count`. */
static gsize find_break(const Records *all, gsize count) {
  gsize row = 1;
  while (row < count &&
         (int)get(all, row)->numbers->len - (int)get(all, row - 1)->numbers->len == find_step(all))
    row++;
  return row;
}

static gboolean recognises(const KsInput *input) {
  g_auto(KsLines) lines = ks_lines_peek(input);
  g_auto(Records) all = {0};
  if (!read_records(&lines, FEWEST_ROWS, &all, NULL) || all.records->len < FEWEST_ROWS)
    return FALSE;
  guint first = get(&all, 0)->numbers->len;
  int step = find_step(&all);
  if (all.promised && step == 0)
    return first == all.promised || (first == all.promised + 1 && !*get(&all, 0)->name);
  if (abs(step) != 1 || (step == 1 && first > 2))
    return FALSE;
  g_auto(KsLines) again = ks_lines_peek(input);
  g_auto(Records) more = {0};
  read_records(&again, all.promised ? FEWEST_ROWS + 1 : PEEKED_ROWS, &more, NULL);
  /* The last may be cut off. */
  gboolean is_whole =
      more.records->len < PEEKED_ROWS && input->size < KS_INPUT_BLOCK_SIZE && !all.promised;
  gsize count = MAX(more.records->len - !is_whole, 2);
  return find_break(&more, count) == count &&
         (step == 1 || !is_whole || get(&more, count - 1)->numbers->len <= 2);
}

typedef struct {
  int step;
  gsize size;
  gsize absent;     /* 1 if the row with no distances of its own is not written. */
  gsize name_count; /* 1 if each row's first number is its name. */
  gboolean has_diagonal;
} Shape;

static Shape find_shape(const Records *all) {
  gsize count = all->records->len;
  Shape shape = {find_step(all), count, 0, 0, TRUE};
  if (shape.step == 0) {
    shape.name_count = get(all, 0)->numbers->len > count;
    return shape;
  }
  gsize least = get(all, shape.step > 0 ? 0 : count - 1)->numbers->len;
  for (gsize i = 0; i < count && shape.has_diagonal; i++) {
    const GArray *numbers = get(all, i)->numbers;
    shape.has_diagonal =
        least > 0 &&
        g_array_index(numbers, double, shape.step > 0 ? numbers->len - 1 : least - 1) == 0;
  }
  gsize spare = least - shape.has_diagonal;
  gboolean has_names = *get(all, 0)->name != '\0';
  shape.absent = spare > 0 && !shape.has_diagonal && (has_names || spare > 1 || !all->promised);
  shape.name_count = spare - shape.absent;
  shape.size += shape.absent;
  return shape;
}

static gboolean check_shape(const KsInput *input, const Records *all, Shape *shape,
                            GError **error) {
  gsize count = all->records->len, fault = count < 2 ? count : find_break(all, count);
  if (count > MOST_ROWS)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                        "%s has more than the limit of %d rows of distances", input->name,
                        MOST_ROWS);
  if (fault < count)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s, line %zu: this row has %u distances, but the rows above lead to %d",
                        input->name, get(all, fault)->line, get(all, fault)->numbers->len,
                        (int)get(all, fault - 1)->numbers->len + find_step(all));
  if (count >= 2)
    *shape = find_shape(all);
  gboolean is_full = count >= 2 && abs(shape->step) <= 1 && shape->name_count <= 1 &&
                     (shape->step != 0 || get(all, 0)->numbers->len == count + shape->name_count);
  if (!is_full || (all->promised && all->promised != shape->size))
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s is cut short, or is neither a triangle of distances nor PHYLIP’s "
                        "square: it has %zu rows",
                        input->name, count);
  return ks_data_check_room(input->name, shape->size, shape->size * shape->size * sizeof(double),
                            error);
}

static char *name_row(const Records *all, Shape shape, gsize row) {
  gsize shift = shape.step > 0 ? shape.absent : 0;
  if (row < shift && all->first_heading)
    return g_strdup(all->first_heading);
  const Record *record =
      row >= shift && row - shift < all->records->len ? get(all, row - shift) : NULL;
  if (record && shape.name_count && *record->name)
    return g_strdup_printf("%s %g", record->name, g_array_index(record->numbers, double, 0));
  return record && (shape.name_count || *record->name)
             ? g_strdup(shape.name_count ? record->first_word : record->name)
             : g_strdup_printf("%zu", row + 1);
}

static void fill(KsDataset *dataset, const Records *all, Shape shape) {
  KsColumn *names = ks_dataset_add_column(dataset, "name", KS_ROLE_NAME);
  g_auto(KsLevels) levels = {0};
  g_autofree double **columns = g_new0(double *, shape.size + 1);
  names->codes = g_new(gint32, shape.size + 1);
  for (gsize row = 0; row < shape.size; row++) {
    g_autofree char *name = name_row(all, shape, row);
    names->codes[row] = ks_levels_add(&levels, name);
    columns[row] = ks_dataset_add_column(dataset, name, KS_ROLE_FEATURE)->numbers =
        g_new0(double, shape.size);
  }
  names->levels = ks_levels_steal(&levels);
  for (gsize i = 0; i < all->records->len; i++) {
    const GArray *numbers = get(all, i)->numbers;
    gsize row = i + (shape.step > 0 ? shape.absent : 0), count = numbers->len - shape.name_count;
    for (gsize k = 0; k < count; k++) {
      gsize column = shape.step < 0 ? shape.size - count + k : k;
      g_assert(columns[column] && columns[row]);
      columns[column][row] = g_array_index(numbers, double, shape.name_count + k);
      if (shape.step != 0)
        columns[row][column] = columns[column][row];
    }
  }
}

static KsDataset *read_triangle(KsInput *input, const KsImport *import, GError **error) {
  g_auto(KsLines) lines = ks_lines_open(input);
  g_auto(Records) all = {0};
  Shape shape = {0};
  if (!read_records(&lines, MOST_ROWS + 1, &all, error) || !check_shape(input, &all, &shape, error))
    return NULL;
  g_autofree char *name = g_path_get_basename(input->name);
  KsDataset *dataset = ks_dataset_new(name, shape.size, KS_SCALE_NONE);
  dataset->matrix = ks_matrix_new(shape.size, 0);
  dataset->has_header = dataset->is_assay = TRUE;
  dataset->values = KS_VALUES_DISTANCES;
  fill(dataset, &all, shape);
  return dataset;
}

const KsReader ks_reader_triangle = {
    .name = "distances",
    .title = "Distances",
    .choices = KS_CHOOSES_ENCODING,
    .reads_text = TRUE,
    .knows_roles = TRUE,
    .recognises = recognises,
    .read = read_triangle,
};
