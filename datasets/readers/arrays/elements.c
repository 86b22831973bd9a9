#include "datasets/readers/arrays/elements.h"

#include <math.h>
#include <string.h>

gsize ks_element_size(KsElementType type) {
  static const guint8 sizes[] = {
      [KS_ELEMENT_INT8] = 1,    [KS_ELEMENT_UINT8] = 1,   [KS_ELEMENT_INT16] = 2,
      [KS_ELEMENT_UINT16] = 2,  [KS_ELEMENT_INT32] = 4,   [KS_ELEMENT_UINT32] = 4,
      [KS_ELEMENT_INT64] = 8,   [KS_ELEMENT_UINT64] = 8,  [KS_ELEMENT_FLOAT16] = 2,
      [KS_ELEMENT_FLOAT32] = 4, [KS_ELEMENT_FLOAT64] = 8,
  };
  return sizes[type];
}

/* IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction. */
static double widen_half(guint16 bits) {
  int exponent = bits >> 10 & 31, fraction = bits & 1023;
  double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                : exponent     ? (1024 + fraction) * 0x1p-25 * (1 << exponent)
                               : fraction * 0x1p-24;
  return bits >> 15 ? -size : size;
}

#define CONVERT(Bits, swap, Type, widen)                                                           \
  for (gsize i = 0; i < count; i++) {                                                              \
    Bits bits;                                                                                     \
    Type element;                                                                                  \
    memcpy(&bits, (const char *)elements + i * sizeof bits, sizeof bits);                          \
    if (byte_order != G_BYTE_ORDER)                                                                \
      bits = swap(bits);                                                                           \
    memcpy(&element, &bits, sizeof element);                                                       \
    out[i] = widen(element);                                                                       \
  }                                                                                                \
  return

void ks_elements_convert(const void *elements, KsElementType type, int byte_order, gsize count,
                         double *out) {
  switch (type) {
  case KS_ELEMENT_INT8:
    CONVERT(guint8, (guint8), gint8, (double));
  case KS_ELEMENT_UINT8:
    CONVERT(guint8, (guint8), guint8, (double));
  case KS_ELEMENT_INT16:
    CONVERT(guint16, GUINT16_SWAP_LE_BE, gint16, (double));
  case KS_ELEMENT_UINT16:
    CONVERT(guint16, GUINT16_SWAP_LE_BE, guint16, (double));
  case KS_ELEMENT_INT32:
    CONVERT(guint32, GUINT32_SWAP_LE_BE, gint32, (double));
  case KS_ELEMENT_UINT32:
    CONVERT(guint32, GUINT32_SWAP_LE_BE, guint32, (double));
  case KS_ELEMENT_INT64:
    CONVERT(guint64, GUINT64_SWAP_LE_BE, gint64, (double));
  case KS_ELEMENT_UINT64:
    CONVERT(guint64, GUINT64_SWAP_LE_BE, guint64, (double));
  case KS_ELEMENT_FLOAT16:
    CONVERT(guint16, GUINT16_SWAP_LE_BE, guint16, widen_half);
  case KS_ELEMENT_FLOAT32:
    CONVERT(guint32, GUINT32_SWAP_LE_BE, float, (double));
  case KS_ELEMENT_FLOAT64:
    CONVERT(guint64, GUINT64_SWAP_LE_BE, double, (double));
  }
}
