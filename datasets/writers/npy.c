#include "datasets/writers/npy.h"

/* Format 1.0: a magic string, the version, the header's length, and a header padded to 128. */
GString *ks_npy_format_header(const char *type, gsize rows, gsize columns) {
  static const char start[] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, 118, 0};
  g_autofree char *shape =
      columns ? g_strdup_printf("%zu, %zu", rows, columns) : g_strdup_printf("%zu,", rows);
  g_autofree char *header =
      g_strdup_printf("{'descr': '%c%s', 'fortran_order': False, 'shape': (%s), }",
                      G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>', type, shape);
  GString *npy = g_string_new_len(start, sizeof start);
  g_string_append_printf(npy, "%-117s\n", header);
  return npy;
}
