/* Raw elements of any width and byte order, as doubles. */
#pragma once

#include <glib.h>

typedef enum {
  KS_ELEMENT_INT8,
  KS_ELEMENT_UINT8, /* Also for booleans. */
  KS_ELEMENT_INT16,
  KS_ELEMENT_UINT16,
  KS_ELEMENT_INT32,
  KS_ELEMENT_UINT32,
  KS_ELEMENT_INT64,
  KS_ELEMENT_UINT64,
  KS_ELEMENT_FLOAT16,
  KS_ELEMENT_FLOAT32,
  KS_ELEMENT_FLOAT64,
} KsElementType;

/* The bytes that one element takes. */
gsize ks_element_size(KsElementType type);

/* Converts `count` elements, which need not be aligned. `byte_order` is G_LITTLE_ENDIAN or
 * G_BIG_ENDIAN: G_BYTE_ORDER for the machine's own. */
void ks_elements_convert(const void *elements, KsElementType type, int byte_order, gsize count,
                         double *out);
