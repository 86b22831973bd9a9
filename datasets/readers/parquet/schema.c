#include "datasets/readers/parquet/schema.h"

#include "datasets/table/text.h"

#define LONGEST_FIXED (1 << 24)
#define MOST_PLACES 100
/* A list's own group, the repeated one, and the element. */
#define LIST_DEPTH 3

/* The members of parquet.thrift's SchemaElement, and the values of its enumerations. */
enum { TYPE = 1, TYPE_LENGTH, REPETITION, NAME, CHILDREN, CONVERTED, SCALE, LOGICAL = 10 };
enum { REQUIRED, OPTIONAL, REPEATED };
enum {
  OLD_LIST = 3,
  OLD_DECIMAL = 5,
  OLD_DATE,
  OLD_TIME_MILLIS,
  OLD_TIME_MICROS,
  OLD_MOMENT_MILLIS,
  OLD_MOMENT_MICROS,
  OLD_UINT8,
  OLD_UINT64 = 14
};
enum { LIST = 3, DECIMAL = 5, DATE, TIME, MOMENT, INTEGER = 10, UUID = 14, HALF };

static void take_logical(KsParquetField *field, const KsThrift *logical) {
  const KsThrift *unit = ks_thrift_next(ks_thrift_get(logical, 2), NULL);
  if (logical->id == DECIMAL) {
    field->meaning = KS_MEANS_DECIMAL;
    field->scale = (int)CLAMP(ks_thrift_get_number(logical, 1), 0, MOST_PLACES);
  } else if (logical->id >= DATE && logical->id <= MOMENT) {
    field->meaning = KS_MEANS_DATE + (logical->id - DATE);
    field->scale = unit ? 3 * CLAMP(unit->id, 1, 3) : 3;
  } else if (logical->id == INTEGER && ks_thrift_get_number(logical, 2) == 0) {
    field->meaning = KS_MEANS_UNSIGNED;
  } else if (logical->id == UUID) {
    field->meaning = KS_MEANS_IDENTIFIER;
  } else if (logical->id == HALF && field->size == 2) {
    field->meaning = KS_MEANS_REAL;
  }
}

static void take_converted(KsParquetField *field, const KsThrift *element) {
  gint64 converted = ks_thrift_get_number(element, CONVERTED);
  if (converted == OLD_DECIMAL) {
    field->meaning = KS_MEANS_DECIMAL;
    field->scale = (int)CLAMP(ks_thrift_get_number(element, SCALE), 0, MOST_PLACES);
  } else if (converted >= OLD_DATE && converted <= OLD_MOMENT_MICROS) {
    field->meaning = converted == OLD_DATE          ? KS_MEANS_DATE
                     : converted <= OLD_TIME_MICROS ? KS_MEANS_TIME
                                                    : KS_MEANS_MOMENT;
    field->scale = converted == OLD_TIME_MILLIS || converted == OLD_MOMENT_MILLIS ? 3 : 6;
  } else if (converted >= OLD_UINT8 && converted <= OLD_UINT64) {
    field->meaning = KS_MEANS_UNSIGNED;
  }
}

static gboolean meaning_fits(const KsParquetField *field) {
  gboolean is_integer = field->type == KS_PARQUET_INT32 || field->type == KS_PARQUET_INT64;
  if (field->meaning == KS_MEANS_DECIMAL || field->meaning == KS_MEANS_IDENTIFIER)
    return field->type >= KS_PARQUET_BYTES || (is_integer && field->meaning == KS_MEANS_DECIMAL);
  return field->meaning == KS_MEANS_REAL || is_integer;
}

static gboolean describe_leaf(KsParquetField *field, const KsThrift *element) {
  static const gsize sizes[] = {0, 4, 8, 12, 4, 8, 0};
  static const KsParquetMeaning plain[] = {KS_MEANS_FLAG,   KS_MEANS_INTEGER, KS_MEANS_INTEGER,
                                           KS_MEANS_MOMENT, KS_MEANS_REAL,    KS_MEANS_REAL,
                                           KS_MEANS_TEXT,   KS_MEANS_TEXT};
  gint64 type = ks_thrift_get_number(element, TYPE),
         length = ks_thrift_get_number(element, TYPE_LENGTH);
  if (type < 0 || type > KS_PARQUET_FIXED_BYTES ||
      (type == KS_PARQUET_FIXED_BYTES && (length < 1 || length > LONGEST_FIXED)))
    return FALSE;
  field->type = type;
  field->size = type == KS_PARQUET_FIXED_BYTES ? (gsize)length : sizes[type];
  field->meaning = plain[type];
  take_converted(field, element);
  const KsThrift *logical = ks_thrift_next(ks_thrift_get(element, LOGICAL), NULL);
  if (logical)
    take_logical(field, logical);
  if (!meaning_fits(field))
    field->meaning = plain[type];
  return TRUE;
}

/* Steps over a field and all below it, and returns its last element. */
static const KsThrift *read_field(const KsThrift *schema, const KsThrift *top,
                                  KsParquetField *field, gsize *leaves) {
  gsize elements = 0, repeats = 0;
  const KsThrift *element = top;
  for (gint64 pending = 1; element; element = ks_thrift_next(schema, element)) {
    gint64 children = CLAMP(ks_thrift_get_number(element, CHILDREN), 0, G_MAXINT32),
           repetition = ks_thrift_get_number(element, REPETITION);
    elements++;
    field->defined += repetition == OPTIONAL || repetition == REPEATED;
    field->in_list = repetition == REPEATED ? field->defined : field->in_list;
    repeats += repetition == REPEATED;
    *leaves += children == 0 && ks_thrift_get(element, TYPE);
    if ((pending += children - 1) == 0)
      break;
  }
  gboolean is_list = elements == 1 || ks_thrift_get_number(top, CONVERTED) == OLD_LIST ||
                     ks_thrift_get(ks_thrift_get(top, LOGICAL), LIST);
  field->is_readable = *leaves == field->leaf + 1 && describe_leaf(field, element) &&
                       (repeats == 0 ? elements == 1
                                     : repeats == 1 && is_list && elements <= LIST_DEPTH &&
                                           field->meaning < KS_MEANS_TEXT);
  return element;
}

static void clear_field(gpointer field) {
  g_free(((KsParquetField *)field)->name);
}

GArray *ks_parquet_list_fields(const KsThrift *schema) {
  g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(KsParquetField));
  g_array_set_clear_func(fields, clear_field);
  const KsThrift *element = ks_thrift_next(schema, NULL);
  gint64 count = ks_thrift_get_number(element, CHILDREN);
  gsize leaves = 0;
  for (gint64 i = 0; i < count; i++) {
    const KsThrift *top = ks_thrift_next(schema, element), *name = ks_thrift_get(top, NAME);
    KsParquetField field = {.leaf = leaves};
    if (!name || !name->bytes || !(element = read_field(schema, top, &field, &leaves)))
      return NULL;
    g_autofree char *bytes = g_strndup((const char *)name->bytes, name->number);
    field.name =
        *bytes ? ks_text_escape_bytes(bytes) : g_strdup_printf("column %u", fields->len + 1);
    g_array_append_val(fields, field);
  }
  return element ? g_steal_pointer(&fields) : NULL;
}
