#include "datasets/table/words.h"

#include "datasets/table/reporting.h"
#include "datasets/table/text.h"

#include <string.h>

#define SPACES " \t\n\r\f\v"

/* What the tables and arrays may grow by when they double, for each word and entry in them. */
#define GROWTH_PER_WORD 32
#define GROWTH_PER_ENTRY 12

typedef struct {
  const char *name;
  guint64 passed; /* The bytes of all the words so far. */
  KsLevels vocabulary;
  GString *word;
  GArray *tally;   /* Each word's count in the document at hand. */
  GArray *indices; /* The matrix's entries so far. */
  GArray *values;
} Counter;

static gboolean end_word(Counter *counter, GError **error) {
  GString *word = counter->word;
  if (word->len > 0 && *g_utf8_next_char(word->str)) {
    guint32 index = ks_levels_add(&counter->vocabulary, word->str);
    if (index == counter->tally->len)
      g_array_set_size(counter->tally, index + 1);
    if (g_array_index(counter->tally, guint32, index)++ == 0)
      g_array_append_val(counter->indices, index);
  }
  gsize size = word->len;
  gsize growth = (gsize)counter->tally->len * GROWTH_PER_WORD +
                 (gsize)counter->indices->len * GROWTH_PER_ENTRY;
  counter->passed += size;
  g_string_truncate(word, 0);
  return ks_data_check_spare_room(counter->name, "counting words", counter->passed, size, growth,
                                  error);
}

static gboolean count_letters(Counter *counter, const char *text, const char *end, GError **error) {
  for (; text < end; text = g_utf8_next_char(text)) {
    if (g_ascii_isalpha(*text))
      g_string_append_c(counter->word, g_ascii_tolower(*text));
    else if ((guchar)*text >= 0x80 && g_unichar_isalpha(g_utf8_get_char(text)))
      g_string_append_unichar(counter->word, g_unichar_tolower(g_utf8_get_char(text)));
    else if (counter->word->len > 0 && !end_word(counter, error))
      return FALSE;
  }
  return end_word(counter, error);
}

static int compare_indices(const void *first, const void *second) {
  guint32 a = *(const guint32 *)first, b = *(const guint32 *)second;
  return (a > b) - (a < b);
}

static gboolean count_document(Counter *counter, const char *text, GError **error) {
  guint start = counter->indices->len;
  while (*(text += strspn(text, SPACES))) {
    gsize length = strcspn(text, SPACES);
    gboolean is_address = length > 2 && memchr(text + 1, '@', length - 2);
    if (!is_address && !count_letters(counter, text, text + length, error))
      return FALSE;
    text += length;
  }
  guint32 *indices = (guint32 *)counter->indices->data;
  qsort(indices + start, counter->indices->len - start, sizeof *indices, compare_indices);
  for (guint k = start; k < counter->indices->len; k++) {
    guint32 *tally = &g_array_index(counter->tally, guint32, indices[k]);
    float count = (float)*tally;
    g_array_append_val(counter->values, count);
    *tally = 0;
  }
  return TRUE;
}

gboolean ks_dataset_count_words(KsDataset *dataset, KsContext *context, GError **error) {
  g_autoptr(GString) word = g_string_new(NULL);
  g_autoptr(GArray) tally = g_array_new(FALSE, TRUE, sizeof(guint32));
  g_autoptr(GArray) indices = g_array_sized_new(FALSE, FALSE, sizeof(guint32), 1);
  g_autoptr(GArray) values = g_array_sized_new(FALSE, FALSE, sizeof(float), 1);
  g_autofree gsize *starts = g_new0(gsize, dataset->rows + 1);
  Counter counter = {dataset->name, 0, {0}, word, tally, indices, values};
  for (gsize row = 0; row < dataset->rows; row++) {
    if (!ks_progress_check_row(context, "Counting words", row, dataset->rows, error) ||
        !count_document(&counter, dataset->documents[row], error)) {
      ks_levels_clear(&counter.vocabulary);
      return FALSE;
    }
    starts[row + 1] = indices->len;
  }
  GPtrArray *words = ks_levels_steal(&counter.vocabulary);
  dataset->matrix = ks_matrix_new_take(dataset->rows, words->len, g_array_steal(values, NULL),
                                       g_steal_pointer(&starts), g_array_steal(indices, NULL));
  g_ptr_array_add(words, NULL);
  dataset->words = (GStrv)g_ptr_array_free(words, FALSE);
  return TRUE;
}
