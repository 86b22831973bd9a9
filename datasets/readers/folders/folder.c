/* A folder or archive of documents or images, or one that holds a single data file. */
#include "datasets/readers/folders/images.h"
#include "datasets/readers/folders/members.h"
#include "datasets/readers/folders/subfolders.h"
#include "datasets/readers/folders/tenx-members.h"
#include "datasets/readers/reader.h"
#include "datasets/table/build.h"
#include "datasets/table/local-numbers.h"
#include "datasets/table/words.h"

#define MAXIMUM_DOCUMENT_MIB 64
#define MAXIMUM_TEXT_MIB 2048 /* All the documents, or a single data file in an archive. */

typedef enum { DOCUMENTS, IMAGES, DATA_FILES, CELLS } Content;

typedef struct {
  Content content;
  GPtrArray *members;
  GPtrArray *chosen, *skipped; /* Among the members. */
  gsize links;
} Survey;

static void clear_survey(Survey *survey) {
  g_clear_pointer(&survey->members, g_ptr_array_unref);
  g_clear_pointer(&survey->chosen, g_ptr_array_unref);
  g_clear_pointer(&survey->skipped, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, clear_survey)

static gboolean recognises(const KsInput *input) {
  return input->is_folder || ks_input_is_zip(input) || ks_input_is_tar(input);
}

/* Sets the content, and returns the kinds of member that make it up, a bit each. Images often come
 * with a text file each, and a table with a few pages about it. */
static guint choose_kinds(Survey *survey) {
  gsize counts[KS_MEMBER_KINDS] = {0};
  for (guint i = 0; i < survey->members->len; i++)
    counts[((KsMember *)survey->members->pdata[i])->kind]++;
  gsize texts = counts[KS_MEMBER_TEXT], numbers = counts[KS_MEMBER_NUMBERS];
  gsize images = counts[KS_MEMBER_IMAGE], tables = counts[KS_MEMBER_TABLE];
  survey->content = IMAGES;
  if (images > 3 * tables && 2 * images > texts + numbers)
    return 1 << KS_MEMBER_IMAGE;
  survey->content = DOCUMENTS;
  if (texts > MAX(1, 3 * tables) && texts >= numbers)
    return 1 << KS_MEMBER_TEXT | 1 << KS_MEMBER_NUMBERS;
  survey->content = DATA_FILES;
  if (tables + numbers > 0)
    return 1 << KS_MEMBER_TABLE | 1 << KS_MEMBER_NUMBERS;
  return 1 << (texts > 0 ? KS_MEMBER_TEXT : KS_MEMBER_OTHER);
}

static void choose_members(Survey *survey) {
  guint kinds = choose_kinds(survey), deepest = 0;
  for (guint i = 0; i < survey->members->len; i++) {
    const KsMember *member = survey->members->pdata[i];
    if (kinds & 1 << member->kind)
      deepest = MAX(deepest, member->depth);
  }
  survey->chosen = g_ptr_array_new();
  survey->skipped = g_ptr_array_new();
  for (guint i = 0; i < survey->members->len; i++) {
    KsMember *member = survey->members->pdata[i];
    gboolean is_expected = member->kind == KS_MEMBER_README &&
                           (member->depth < deepest || survey->content == DATA_FILES);
    if (!is_expected)
      g_ptr_array_add(kinds & 1 << member->kind ? survey->chosen : survey->skipped, member);
  }
}

/* Office files are zip archives too, of XML that would pass for documents. */
static gboolean is_office_file(const GPtrArray *members) {
  for (guint i = 0; i < members->len; i++) {
    const char *path = ((KsMember *)members->pdata[i])->path;
    if (g_str_equal(path, "[Content_Types].xml") || g_str_equal(path, "mimetype") ||
        g_str_equal(path, "Index/Document.iwa"))
      return TRUE;
  }
  return FALSE;
}

static gboolean take_survey(const KsInput *input, Survey *survey, GError **error) {
  survey->members = ks_members_list(input, &survey->links, error);
  if (!survey->members)
    return FALSE;
  if (!input->is_folder && is_office_file(survey->members))
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s is an office document in a format that is not supported. Save a table "
                        "as “CSV UTF-8” or as .xlsx.",
                        input->name);
  survey->content = CELLS;
  if ((survey->chosen = ks_members_find_tenx(survey->members)))
    return TRUE;
  choose_members(survey);
  if (survey->chosen->len == 0)
    return ks_data_fail(error, KS_ERROR_DATA, "%s holds no documents, images or tables",
                        input->name);
  if (survey->content != DATA_FILES || survey->chosen->len == 1)
    return TRUE;
  g_autofree char *names = ks_members_describe(survey->chosen);
  gboolean are_tables = ((KsMember *)survey->chosen->pdata[0])->kind != KS_MEMBER_OTHER;
  return ks_data_fail(error, KS_ERROR_DATA, "%s holds %s: %s. %s one of them.", input->name,
                      are_tables ? "several tables" : "no UTF-8 text or supported images, only",
                      names, input->is_folder ? "Open" : "Unpack it and open");
}

static void note_skipped(KsDataset *dataset, const Survey *survey) {
  static const char *const wanted[] = {"UTF-8 documents", "images", "data file"};
  g_autofree char *count = ks_count_format(survey->skipped->len);
  g_autofree char *names = survey->skipped->len ? ks_members_describe(survey->skipped) : NULL;
  if (names)
    ks_notes_add(dataset->notes, "Skipped %s %s beside the %s: %s.", count,
                 survey->skipped->len == 1 ? "file" : "files", wanted[survey->content], names);
  if (survey->links > 0)
    ks_notes_add(dataset->notes, "Skipped %zu %s.", survey->links,
                 survey->links == 1 ? "link or special file" : "links or special files");
}

static gboolean open_unpacked(gsize index, const char *name, GBytes *bytes, gpointer data,
                              GError **error) {
  KsInput **inputs = data;
  inputs[1] = ks_input_open_bytes(name, bytes, inputs[0]->context, error);
  return inputs[1] != NULL;
}

/* Opens the one data file and finds its reader. */
static KsInput *open_data_file(KsInput *input, const Survey *survey, KsImport import,
                               const KsReader **reader, GError **error) {
  const KsMember *member = survey->chosen->pdata[0];
  KsInput *outer_and_inner[] = {input, NULL};
  if (input->is_folder)
    outer_and_inner[1] = ks_input_open(member->location, input->context, error);
  else
    ks_members_read(input, survey->chosen, MAXIMUM_TEXT_MIB, open_unpacked, outer_and_inner, error);
  g_autoptr(KsInput) file = outer_and_inner[1];
  if (import.format && ks_reader_find_named(import.format) == &ks_reader_folder)
    import.format = NULL;
  *reader = file ? ks_reader_find(file, &import, error) : NULL;
  if (*reader == &ks_reader_folder && !input->is_folder) {
    ks_data_fail(error, KS_ERROR_DATA, "%s is an archive within an archive: unpack it first",
                 file->name);
    return NULL;
  }
  return *reader ? g_steal_pointer(&file) : NULL;
}

static KsDataset *read_data_file(KsInput *input, const Survey *survey, const KsImport *import,
                                 GError **error) {
  const KsReader *reader = NULL;
  g_autoptr(KsInput) file = open_data_file(input, survey, *import, &reader, error);
  KsDataset *dataset = file ? reader->read(file, import, error) : NULL;
  if (!dataset)
    return NULL;
  if (!dataset->reading.format)
    dataset->reading.format = reader->name;
  ks_notes_add(dataset->notes, "Read “%s”, the one data file in %s.",
               ((KsMember *)survey->chosen->pdata[0])->path, input->name);
  return dataset;
}

typedef struct {
  KsDataset *dataset;
  const char *encoding;
  gsize size, mended;
} Documents;

/* A stray byte in a large collection costs a word, so it is noted and not refused. */
static char *decode_document(Documents *documents, const char *text, gsize size) {
  char *decoded = documents->encoding ? g_convert(text, (gssize)size, "UTF-8", documents->encoding,
                                                  NULL, NULL, NULL)
                                      : NULL;
  documents->mended += !decoded && !g_utf8_validate_len(text, size, NULL);
  return decoded ? decoded : g_utf8_make_valid(text, (gssize)size);
}

static gboolean keep_document(gsize row, const char *name, GBytes *bytes, gpointer data,
                              GError **error) {
  Documents *documents = data;
  gsize size = 0;
  const char *text = g_bytes_get_data(bytes, &size);
  documents->size += size;
  if (documents->size > (gsize)MAXIMUM_TEXT_MIB << 20)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s holds more than the limit of %d MiB of text",
                        documents->dataset->name, MAXIMUM_TEXT_MIB);
  if (!ks_data_check_spare_room(documents->dataset->name, "reading on", documents->size, size, size,
                                error))
    return FALSE;
  g_free(documents->dataset->documents[row]);
  documents->dataset->documents[row] = decode_document(documents, size ? text : "", size);
  return TRUE;
}

static gboolean read_documents(KsDataset *dataset, const KsInput *input, const GPtrArray *members,
                               const char *encoding, GError **error) {
  static const KsNoteKind undecoded = {"encoding", NULL, "encoding", "name their encoding", FALSE};
  /* They come in any order, and a gap would end the list if it had to be freed half filled. */
  dataset->documents = g_new0(char *, dataset->rows + 1);
  for (gsize row = 0; row < dataset->rows; row++)
    dataset->documents[row] = g_strdup("");
  Documents documents = {dataset, encoding, 0, 0};
  if (!ks_members_read(input, members, MAXIMUM_DOCUMENT_MIB, keep_document, &documents, error) ||
      !ks_dataset_count_words(dataset, input->context, error))
    return FALSE;
  if (documents.mended)
    ks_notes_report(dataset->notes, &undecoded, NULL, NULL,
                    "%zu of the %zu documents are not %s, so they lose their other letters.",
                    documents.mended, dataset->rows, encoding ? encoding : "UTF-8");
  return dataset->matrix->columns > 0 ||
         ks_data_fail(error, KS_ERROR_DATA, "The files in %s hold no words", input->name);
}

static KsDataset *read_collection(const KsInput *input, const Survey *survey,
                                  const KsImport *import, GError **error) {
  g_autofree char *name = g_path_get_basename(input->name);
  g_autoptr(KsDataset) dataset = ks_dataset_new(name, survey->chosen->len, KS_SCALE_NONE);
  dataset->has_header = TRUE;
  if (survey->content == IMAGES
          ? !ks_dataset_read_images(dataset, input, survey->chosen, error)
          : !read_documents(dataset, input, survey->chosen, import->encoding, error))
    return NULL;
  ks_dataset_label_by_folder(dataset, survey->chosen);
  return g_steal_pointer(&dataset);
}

static KsDataset *read_folder(KsInput *input, const KsImport *import, GError **error) {
  g_auto(Survey) survey = {0};
  if (!take_survey(input, &survey, error))
    return NULL;
  if (survey.content == CELLS)
    return ks_members_read_tenx(input, survey.chosen, import, error);
  KsDataset *dataset = NULL;
  if (survey.content == DATA_FILES)
    dataset = read_data_file(input, &survey, import, error);
  else if (import->format && ks_reader_find_named(import->format) != &ks_reader_folder)
    ks_data_fail(error, KS_ERROR_DATA, "%s holds %s, so its format is “folder” and not “%s”",
                 input->name, survey.content == IMAGES ? "images" : "documents", import->format);
  else
    dataset = read_collection(input, &survey, import, error);
  if (dataset)
    note_skipped(dataset, &survey);
  return dataset;
}

/* The sheets or arrays of a single data file. */
static GStrv list_parts(KsInput *input, GError **error) {
  g_auto(Survey) survey = {0};
  if (!take_survey(input, &survey, error))
    return NULL;
  if (survey.content != DATA_FILES)
    return g_new0(char *, 1);
  const KsReader *reader = NULL;
  g_autoptr(KsInput) file = open_data_file(input, &survey, (KsImport){0}, &reader, error);
  if (!file)
    return NULL;
  return reader->list_parts ? reader->list_parts(file, error) : g_new0(char *, 1);
}

const KsReader ks_reader_folder = {
    .name = "folder",
    .title = "Folder or archive",
    .choices = KS_CHOOSES_ENCODING,
    .knows_roles = TRUE,
    .recognises = recognises,
    .read = read_folder,
    .list_parts = list_parts,
};
