#include "datasets/readers/workbooks/xml.h"

#include <expat.h>
#include <string.h>

#define MAXIMUM_DEPTH 64
/* From one tag to the next, which bounds what expat and we hold. */
#define MAXIMUM_STRETCH_MIB 4

typedef struct {
  XML_Parser parser;
  const KsXmlHandlers *handlers;
  gpointer data;
  GError **error;
  GString *text;
  guint depth;
  gsize stretch;
  gboolean stopped;
  const char *fault; /* Why it stopped, unless a handler has said. */
} Parsing;

static const char *drop_prefix(const char *name) {
  const char *colon = strchr(name, ':');
  return colon ? colon + 1 : name;
}

const char *ks_xml_find_attribute(const char **attributes, const char *name) {
  for (; *attributes; attributes += 2)
    if (g_str_equal(drop_prefix(*attributes), name) && !g_str_has_prefix(*attributes, "xmlns:"))
      return attributes[1];
  return "";
}

static void stop(Parsing *parsing, const char *fault) {
  parsing->stopped = TRUE;
  parsing->fault = fault;
  XML_StopParser(parsing->parser, XML_FALSE);
}

static void pass_tag(Parsing *parsing) {
  g_string_truncate(parsing->text, 0);
  parsing->stretch = 0;
}

static void on_start(void *data, const char *name, const char **attributes) {
  Parsing *parsing = data;
  if (++parsing->depth > MAXIMUM_DEPTH)
    stop(parsing, "elements are nested more than " G_STRINGIFY(MAXIMUM_DEPTH) " deep");
  else if (!parsing->handlers->start(drop_prefix(name), attributes, parsing->data, parsing->error))
    stop(parsing, NULL);
  pass_tag(parsing);
}

static void on_end(void *data, const char *name) {
  Parsing *parsing = data;
  parsing->depth--;
  /* expat closes an empty element even after a stop. */
  if (!parsing->stopped && parsing->handlers->end &&
      !parsing->handlers->end(drop_prefix(name), parsing->text->str, parsing->data, parsing->error))
    stop(parsing, NULL);
  pass_tag(parsing);
}

static void on_text(void *data, const char *text, int size) {
  g_string_append_len(((Parsing *)data)->text, text, size);
}

static void on_document_type(void *data, const char *name, const char *system_id,
                             const char *public_id, int has_subset) {
  stop(data, "a document type is not allowed");
}

static gboolean fail(const Parsing *parsing, const KsInput *member, const char *path,
                     const char *fault) {
  return fault &&
         ks_data_fail(parsing->error, KS_ERROR_DATA, "%s is damaged: %s, line %lu: %s",
                      member->name, path, XML_GetCurrentLineNumber(parsing->parser), fault);
}

static gboolean parse(Parsing *parsing, KsInput *member, const char *path) {
  do {
    if (!ks_input_advance(member, parsing->error))
      return FALSE;
    parsing->stretch += member->size;
    if (XML_Parse(parsing->parser, member->block, (int)member->size, member->size == 0) !=
        XML_STATUS_OK)
      return fail(parsing, member, path,
                  parsing->stopped ? parsing->fault
                                   : XML_ErrorString(XML_GetErrorCode(parsing->parser)));
    if (parsing->stretch > (gsize)MAXIMUM_STRETCH_MIB << 20)
      return fail(parsing, member, path,
                  "a tag or text is longer than " G_STRINGIFY(MAXIMUM_STRETCH_MIB) " MiB");
  } while (member->size > 0);
  return TRUE;
}

static gboolean find_member(KsInput *archive, const char *path, GError **error) {
  const char *found = NULL;
  while (ks_input_next_member(archive, &found, error)) {
    if (!found)
      return ks_data_fail(error, KS_ERROR_DATA, "%s is damaged: it has no %s", archive->name, path);
    if (g_ascii_strcasecmp(found, path) == 0)
      return TRUE;
  }
  return FALSE;
}

gboolean ks_xml_read_member(const KsInput *input, const char *path, const KsXmlHandlers *handlers,
                            gpointer data, GError **error) {
  g_autoptr(KsInput) archive = ks_input_reopen_archive(input, error);
  if (!archive || !find_member(archive, path, error))
    return FALSE;
  g_autoptr(GString) text = g_string_new(NULL);
  Parsing parsing = {XML_ParserCreate(NULL), handlers, data, error, .text = text};
  XML_SetUserData(parsing.parser, &parsing);
  XML_SetElementHandler(parsing.parser, on_start, on_end);
  XML_SetCharacterDataHandler(parsing.parser, on_text);
  XML_SetStartDoctypeDeclHandler(parsing.parser, on_document_type);
  gboolean parsed = parse(&parsing, archive, path);
  XML_ParserFree(parsing.parser);
  return parsed;
}
