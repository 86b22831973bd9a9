#include "datasets/table/offsets.h"

void ks_offset_drop(double *offset, float *values, gsize stride, gsize count) {
  for (gsize i = 0; *offset != 0 && i < count; i++)
    values[i * stride] = (float)(*offset + values[i * stride]);
  *offset = 0;
}

void ks_offset_drop_if_needless(double *offset, float *values, gsize stride, gsize count) {
  for (gsize i = 0; *offset != 0 && i < count; i++) {
    double number = *offset + values[i * stride];
    if (!isnan(number) && (float)number != number)
      return;
  }
  ks_offset_drop(offset, values, stride, count);
}
