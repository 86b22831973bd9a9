/* Streams an XML member of a zip archive through expat. */
#pragma once

#include "datasets/readers/input.h"

/* Names come without their prefixes. FALSE stops the reading. `end` may be NULL. */
typedef struct {
  gboolean (*start)(const char *name, const char **attributes, gpointer data, GError **error);
  /* `text` is what stands between the closing tag and the tag before it. */
  gboolean (*end)(const char *name, const char *text, gpointer data, GError **error);
} KsXmlHandlers;

/* Reads the member at `path` of the archive that `input` starts. It refuses a document type, and
 * so all entities, as well as deep nesting and huge tags or texts. */
gboolean ks_xml_read_member(const KsInput *input, const char *path, const KsXmlHandlers *handlers,
                            gpointer data, GError **error);

/* An attribute's value, whatever its prefix, or "" if it is absent. */
const char *ks_xml_find_attribute(const char **attributes, const char *name);
