#include "datasets/readers/arrays/mat-variables.h"

gboolean ks_mat_file_fail(const KsMatFile *file, const char *name, const char *cause,
                          GError **error) {
  return ks_data_fail(error, KS_ERROR_DATA, "%s, array “%s” is damaged or cut short: %s",
                      file->input->name, name, cause);
}

gsize ks_mat_count_elements(const matvar_t *variable) {
  gsize count = variable->dims && variable->rank > 0;
  for (int k = 0; count && k < variable->rank; k++)
    if (!g_size_checked_mul(&count, count, variable->dims[k]))
      count = G_MAXSIZE;
  return count;
}
