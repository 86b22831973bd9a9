/* The header of an .npy file: a Python dictionary, which is matched and never evaluated. */
#include "datasets/readers/arrays/npy.h"

#include <string.h>

#define SIGNATURE "\x93NUMPY"
#define SIGNATURE_SIZE 6
#define MAXIMUM_CHARACTERS (1 << 22)

gboolean ks_npy_has_signature(const KsInput *input) {
  return input->size >= SIGNATURE_SIZE && memcmp(input->block, SIGNATURE, SIGNATURE_SIZE) == 0;
}

static const char *skip_spaces(const char *text) {
  return text + strspn(text, " \t\r\n");
}

/* The text after a key and its colon, or NULL. */
static const char *find_value(const char *dictionary, const char *key) {
  for (const char *at = strstr(dictionary, key); at; at = strstr(at + 1, key)) {
    const char *end = at + strlen(key);
    if (at > dictionary && (*end == '\'' || *end == '"') && at[-1] == *end &&
        *skip_spaces(end + 1) == ':')
      return skip_spaces(skip_spaces(end + 1) + 1);
  }
  return NULL;
}

static void refuse(KsArray *array, const char *contents) {
  array->kind = KS_ARRAY_UNREADABLE;
  array->contents = contents;
}

static gboolean parse_shape(const char *text, KsArray *array) {
  if (!text || *text != '(')
    return FALSE;
  for (text = skip_spaces(text + 1); g_ascii_isdigit(*text);) {
    char *end = NULL;
    guint64 size = g_ascii_strtoull(text, &end, 10);
    if (array->rank < KS_ARRAY_MAXIMUM_RANK)
      array->shape[array->rank++] = MIN(size, G_MAXSIZE);
    else
      refuse(array, "more than " G_STRINGIFY(KS_ARRAY_MAXIMUM_RANK) " dimensions");
    text = skip_spaces(end + (*end == 'L')); /* Python 2 marks its long integers. */
    if (*text != ',')
      break;
    text = skip_spaces(text + 1);
  }
  return *text == ')';
}

static gboolean find_element_type(char kind, guint64 size, KsElementType *type) {
  static const struct {
    char kind;
    KsElementType type;
  } types[] = {
      {'b', KS_ELEMENT_UINT8},   {'i', KS_ELEMENT_INT8},    {'i', KS_ELEMENT_INT16},
      {'i', KS_ELEMENT_INT32},   {'i', KS_ELEMENT_INT64},   {'u', KS_ELEMENT_UINT8},
      {'u', KS_ELEMENT_UINT16},  {'u', KS_ELEMENT_UINT32},  {'u', KS_ELEMENT_UINT64},
      {'f', KS_ELEMENT_FLOAT16}, {'f', KS_ELEMENT_FLOAT32}, {'f', KS_ELEMENT_FLOAT64},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(types); i++)
    if (types[i].kind == kind && ks_element_size(types[i].type) == size) {
      *type = types[i].type;
      return TRUE;
    }
  return FALSE;
}

static const char *describe_kind(char kind) {
  switch (kind) {
  case 'O':
    return "pickled Python objects";
  case 'c':
    return "complex numbers";
  case 'f':
    return "long doubles";
  case 'm':
  case 'M':
    return "dates or durations";
  case 'S':
  case 'U':
    return "strings of over 4 million characters";
  default:
    return "values of an unknown type";
  }
}

/* As in '<f8'. */
static gboolean parse_type(const char *text, KsArray *array, KsNpyHeader *header) {
  if (text && *text == '[') {
    refuse(array, "records with named fields");
    return TRUE;
  }
  if (!text || (*text != '\'' && *text != '"'))
    return FALSE;
  text++;
  header->byte_order = G_BYTE_ORDER;
  if (*text == '>' || *text == '<')
    header->byte_order = *text == '>' ? G_BIG_ENDIAN : G_LITTLE_ENDIAN;
  text += strspn(text, "<>|=");
  char kind = *text;
  if (!kind)
    return FALSE;
  guint64 size = g_ascii_strtoull(text + 1, NULL, 10);
  if ((kind == 'S' || kind == 'U') && size <= MAXIMUM_CHARACTERS) {
    array->kind = KS_ARRAY_STRINGS;
    header->character_size = kind == 'U' ? 4 : 1;
    header->item_size = size * header->character_size;
  } else if (find_element_type(kind, size, &header->type)) {
    array->kind = KS_ARRAY_DENSE;
    header->item_size = size;
  } else {
    refuse(array, describe_kind(kind));
  }
  return TRUE;
}

gboolean ks_npy_read_header(const KsArrayFile *file, const KsInput *input, KsArray *array,
                            KsNpyHeader *header, GError **error) {
  if (!ks_npy_has_signature(input))
    return ks_array_fail(file, array, error, KS_ERROR_DATA, "is not in NumPy’s .npy format");
  int version = (guint8)input->block[SIGNATURE_SIZE];
  gsize length_at = SIGNATURE_SIZE + 2, start = length_at + (version == 1 ? 2 : 4);
  if (input->size >= start && (version < 1 || version > 3))
    return ks_array_fail(file, array, error, KS_ERROR_DATA,
                         "is in version %d of the .npy format; 1 to 3 can be read", version);
  double length = 0;
  if (input->size >= start)
    ks_elements_convert(input->block + length_at,
                        version == 1 ? KS_ELEMENT_UINT16 : KS_ELEMENT_UINT32, G_LITTLE_ENDIAN, 1,
                        &length);
  if ((double)start + length > (double)input->size)
    return ks_array_fail(file, array, error, KS_ERROR_DATA, "is cut short in its header");
  *header = (KsNpyHeader){.offset = start + (gsize)length};
  g_autofree char *dictionary = g_strndup(input->block + start, (gsize)length);
  const char *order = find_value(dictionary, "fortran_order");
  array->rank = 0;
  array->column_major = order && g_str_has_prefix(order, "True");
  return (order && (array->column_major || g_str_has_prefix(order, "False")) &&
          parse_type(find_value(dictionary, "descr"), array, header) &&
          parse_shape(find_value(dictionary, "shape"), array)) ||
         ks_array_fail(file, array, error, KS_ERROR_DATA, "has a damaged header");
}
