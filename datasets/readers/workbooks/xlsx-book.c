#include "datasets/readers/workbooks/xlsx-book.h"

#include "datasets/readers/workbooks/values.h"
#include "datasets/readers/workbooks/xml.h"

#include <string.h>

#define MAXIMUM_STYLES 1000000
#define MAXIMUM_STRINGS_MIB 1024
#define MAXIMUM_NAME_BYTES 1024

typedef struct {
  KsWorkbook *book;
  char *folder; /* That relationships start from. */
  char *book_path;
  GHashTable *sheet_paths; /* By relationship id. */
} Listing;

static gboolean check_limit(const KsWorkbook *book, gsize count, gsize limit, const char *things,
                            GError **error) {
  return count <= limit ||
         ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s has more than the limit of %zu %s",
                      book->input->name, limit, things);
}

static gboolean check_name(const KsWorkbook *book, const char *name, GError **error) {
  return check_limit(book, strlen(name), MAXIMUM_NAME_BYTES, "bytes in a name", error);
}

static gboolean start_relationship(const char *name, const char **attributes, gpointer data,
                                   GError **error) {
  Listing *listing = data;
  KsWorkbook *book = listing->book;
  const char *type = ks_xml_find_attribute(attributes, "Type");
  const char *id = ks_xml_find_attribute(attributes, "Id");
  const char *target = ks_xml_find_attribute(attributes, "Target");
  if (!g_str_equal(name, "Relationship"))
    return TRUE;
  g_autofree char *absolute = g_canonicalize_filename(target, listing->folder);
  const char *path = g_path_skip_root(absolute);
  if (g_str_has_suffix(type, "/officeDocument") && !listing->book_path) {
    listing->book_path = g_strdup(path);
  } else if (g_str_has_suffix(type, "/sharedStrings") && !book->strings_path) {
    book->strings_path = g_strdup(path);
  } else if (g_str_has_suffix(type, "/styles") && !book->styles_path) {
    book->styles_path = g_strdup(path);
  } else if (g_str_has_suffix(type, "/worksheet")) {
    g_hash_table_insert(listing->sheet_paths, g_strdup(id), g_strdup(path));
    return check_name(book, id, error) && check_name(book, path, error) &&
           check_limit(book, g_hash_table_size(listing->sheet_paths), KS_MAXIMUM_SHEETS, "sheets",
                       error);
  }
  return TRUE;
}

static gboolean start_in_book(const char *name, const char **attributes, gpointer data,
                              GError **error) {
  Listing *listing = data;
  KsWorkbook *book = listing->book;
  if (g_str_equal(name, "workbookPr")) {
    const char *flag = ks_xml_find_attribute(attributes, "date1904");
    book->counts_from_1904 |= g_str_equal(flag, "1") || g_str_equal(flag, "true");
  }
  if (!g_str_equal(name, "sheet"))
    return TRUE;
  const char *state = ks_xml_find_attribute(attributes, "state");
  const char *id = ks_xml_find_attribute(attributes, "id");
  KsSheet *sheet = g_new(KsSheet, 1);
  *sheet = (KsSheet){g_strdup(ks_xml_find_attribute(attributes, "name")),
                     g_strdup(g_hash_table_lookup(listing->sheet_paths, id)),
                     *state && !g_str_equal(state, "visible"),
                     .has_cells = g_hash_table_contains(listing->sheet_paths, id)};
  g_ptr_array_add(book->sheets, sheet);
  return check_name(book, sheet->name, error) &&
         check_limit(book, book->sheets->len, KS_MAXIMUM_SHEETS, "sheets", error);
}

static gboolean list_sheets(Listing *listing, GError **error) {
  static const KsXmlHandlers relationships = {.start = start_relationship};
  static const KsXmlHandlers contents = {.start = start_in_book};
  const KsInput *input = listing->book->input;
  if (!ks_xml_read_member(input, "_rels/.rels", &relationships, listing, error))
    return FALSE;
  const char *path = listing->book_path;
  if (path && g_str_has_suffix(path, ".bin"))
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s is a binary Excel workbook (.xlsb): save it as .xlsx or “CSV UTF-8”",
                        input->name);
  if (path) {
    g_autofree char *absolute = g_strconcat("/", path, NULL);
    g_autofree char *base_name = g_path_get_basename(absolute);
    g_free(listing->folder);
    listing->folder = g_path_get_dirname(absolute);
    g_autofree char *links = g_strdup_printf("%s/_rels/%s.rels", listing->folder, base_name);
    if (!ks_xml_read_member(input, g_path_skip_root(links), &relationships, listing, error) ||
        !ks_xml_read_member(input, path, &contents, listing, error))
      return FALSE;
  }
  return listing->book->sheets->len > 0 ||
         ks_data_fail(error, KS_ERROR_DATA, "%s is an Office document with no sheets", input->name);
}

KsWorkbook *ks_xlsx_open(const KsInput *input, GError **error) {
  g_autoptr(KsWorkbook) book = ks_workbook_new(input);
  g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  Listing listing = {book, g_strdup("/"), NULL, paths};
  gboolean listed = list_sheets(&listing, error);
  g_free(listing.folder);
  g_free(listing.book_path);
  return listed ? g_steal_pointer(&book) : NULL;
}

typedef struct {
  KsWorkbook *book;
  GString *text;
  gboolean is_phonetic; /* Within a guide to pronunciation, which is no part of the text. */
  gsize bytes;
} Strings;

static gboolean start_in_strings(const char *name, const char **attributes, gpointer data,
                                 GError **error) {
  ((Strings *)data)->is_phonetic |= g_str_equal(name, "rPh");
  return TRUE;
}

static gboolean end_in_strings(const char *name, const char *text, gpointer data, GError **error) {
  Strings *strings = data;
  KsWorkbook *book = strings->book;
  if (g_str_equal(name, "rPh")) {
    strings->is_phonetic = FALSE;
  } else if (g_str_equal(name, "t") && !strings->is_phonetic) {
    ks_xlsx_append_text(strings->text, text);
  } else if (g_str_equal(name, "si")) {
    g_ptr_array_add(book->strings, g_string_chunk_insert(book->string_store, strings->text->str));
    strings->bytes += strings->text->len + 1 + sizeof(char *);
    g_string_truncate(strings->text, 0);
  }
  return check_limit(book, (strings->bytes + strings->text->len) >> 20, MAXIMUM_STRINGS_MIB,
                     "MiB of text", error);
}

typedef struct {
  KsWorkbook *book;
  GHashTable *formats; /* The KsShownAs of the workbook's own number formats, by id. */
  gboolean in_formats, in_cell_styles;
} Styles;

static gboolean start_in_styles(const char *name, const char **attributes, gpointer data,
                                GError **error) {
  Styles *styles = data;
  guint id = (guint)g_ascii_strtoull(ks_xml_find_attribute(attributes, "numFmtId"), NULL, 10);
  styles->in_formats |= g_str_equal(name, "numFmts");
  styles->in_cell_styles |= g_str_equal(name, "cellXfs");
  if (styles->in_formats && g_str_equal(name, "numFmt")) {
    KsShownAs shown_as = ks_xlsx_classify_code(ks_xml_find_attribute(attributes, "formatCode"));
    g_hash_table_insert(styles->formats, GUINT_TO_POINTER(id), GUINT_TO_POINTER(shown_as));
  } else if (styles->in_cell_styles && g_str_equal(name, "xf")) {
    gpointer own = NULL;
    guint8 shown_as =
        g_hash_table_lookup_extended(styles->formats, GUINT_TO_POINTER(id), NULL, &own)
            ? GPOINTER_TO_UINT(own)
            : ks_xlsx_classify_built_in(id);
    g_byte_array_append(styles->book->styles, &shown_as, 1);
  }
  return check_limit(styles->book, styles->book->styles->len + g_hash_table_size(styles->formats),
                     MAXIMUM_STYLES, "styles", error);
}

static gboolean end_in_styles(const char *name, const char *text, gpointer data, GError **error) {
  Styles *styles = data;
  styles->in_formats &= !g_str_equal(name, "numFmts");
  styles->in_cell_styles &= !g_str_equal(name, "cellXfs");
  return TRUE;
}

gboolean ks_xlsx_read_shared(KsWorkbook *book, GError **error) {
  static const KsXmlHandlers for_strings = {start_in_strings, end_in_strings};
  static const KsXmlHandlers for_styles = {start_in_styles, end_in_styles};
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GHashTable) formats = g_hash_table_new(NULL, NULL);
  Strings strings = {book, .text = text};
  Styles styles = {book, .formats = formats};
  return (!book->strings_path ||
          ks_xml_read_member(book->input, book->strings_path, &for_strings, &strings, error)) &&
         (!book->styles_path ||
          ks_xml_read_member(book->input, book->styles_path, &for_styles, &styles, error));
}
