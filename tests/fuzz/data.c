#include "datasets/loading/load.h"
#include "datasets/options/option-list.h"
#include "datasets/readers/reader.h"
#include "tests/fuzz/sound.h"
#include "tests/fuzz/targets.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

#define MEMBER_MARK "==> "
/* A few bytes of a sparse format can stand for more cells than are quick to prepare. */
#define MOST_PREPARED_CELLS 200000

/* Where `mark` next starts, or `end`. */
static const char *find(const char *at, const char *end, const char *mark) {
  for (gsize length = strlen(mark); (gsize)(end - at) >= length; at++)
    if (*at == *mark && memcmp(at, mark, length) == 0)
      return at;
  return end;
}

static gboolean starts_with(const char *at, const char *end, const char *mark) {
  return (gsize)(end - at) >= strlen(mark) && memcmp(at, mark, strlen(mark)) == 0;
}

/* Options that name a file are passed over. The command line hands on only UTF-8. */
static gboolean read_options(const char *line, gsize length, KsDataOptions *options,
                             GError **error) {
  g_autofree char *text = g_utf8_make_valid(line, (gssize)length);
  g_auto(GStrv) words = g_strsplit(text, " ", -1);
  for (char **word = words; *word; word++) {
    g_auto(GStrv) sides = g_strsplit(*word + strspn(*word, "-"), "=", 2);
    const KsOption *option = g_strv_length(sides) == 2 ? ks_option_find(sides[0]) : NULL;
    if (option && option->type != KS_OPTION_PATH &&
        !ks_option_set(option, options, sides[1], error))
      return FALSE;
  }
  return TRUE;
}

static la_ssize_t append(struct archive *zip, void *bytes, const void *block, size_t size) {
  g_byte_array_append(bytes, block, size);
  return (la_ssize_t)size;
}

GBytes *ks_fuzz_zip_members(GBytes *input) {
  gsize size = g_bytes_get_size(input);
  const char *at = size ? g_bytes_get_data(input, NULL) : "", *end = at + size;
  if (!starts_with(at, end, MEMBER_MARK))
    return g_bytes_ref(input);
  GByteArray *bytes = g_byte_array_new();
  struct archive *zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_zip_set_compression_store(zip);
  archive_write_set_bytes_per_block(zip, 0);
  archive_write_open(zip, bytes, NULL, append, NULL);
  while (at < end) {
    const char *name_end = find(at, end, "\n"), *next = find(name_end, end, "\n" MEMBER_MARK);
    at += strlen(MEMBER_MARK);
    g_autofree char *name = g_strndup(at, name_end - at);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_filetype(entry, AE_IFREG);
    if (*name && archive_write_header(zip, entry) >= ARCHIVE_WARN && next > name_end)
      archive_write_data(zip, name_end + 1, next - name_end - 1);
    archive_entry_free(entry);
    at = next + (next < end);
  }
  archive_write_free(zip);
  return g_byte_array_free_to_bytes(bytes);
}

/* What the import page asks before it loads: the format, and the sheets or arrays. */
static void survey(const KsDataOptions *options) {
  g_autoptr(KsInput) input = ks_input_open_bytes(options->source, options->content, NULL, NULL);
  const KsReader *reader = input ? ks_reader_find(input, &(KsImport){0}, NULL) : NULL;
  if (!reader || !reader->list_parts || !g_str_equal(reader->name, options->import.format))
    return;
  g_auto(GStrv) parts = reader->list_parts(input, NULL);
  ks_assert_texts(parts);
}

gboolean ks_fuzz_data(GBytes *input, const char *format, GError **error) {
  gsize size = g_bytes_get_size(input);
  const char *at = size ? g_bytes_get_data(input, NULL) : "", *end = at + size;
  g_auto(KsDataOptions) options = {.source = g_strdup("input")};
  if (starts_with(at, end, "--")) {
    const char *line_end = find(at, end, "\n");
    if (!read_options(at, line_end - at, &options, error))
      return FALSE;
    at = line_end + (line_end < end);
  }
  ks_option_set(ks_option_find("format"), &options, format, NULL);
  g_autoptr(GBytes) rest = g_bytes_new(at, end - at);
  options.content = ks_fuzz_zip_members(rest);
  survey(&options);
  g_autoptr(KsDataset) dataset = ks_dataset_load(&options, NULL, error);
  if (!dataset)
    return FALSE;
  ks_assert_dataset(dataset);
  if ((double)dataset->rows * (double)ks_dataset_count_features(dataset) > MOST_PREPARED_CELLS)
    return TRUE;
  g_autoptr(KsPrepared) prepared = ks_prepare(dataset, &options, NULL, error);
  if (prepared)
    ks_assert_prepared(prepared);
  return prepared != NULL;
}
