/* The list of a file's arrays, and how messages speak of one. */
#include "datasets/readers/arrays/arrays.h"
#include "datasets/table/text.h"

#include "datasets/table/local-numbers.h"
#include "datasets/table/text.h"

static void free_array(gpointer data) {
  KsArray *array = data;
  g_free(array->name);
  g_free(array);
}

GPtrArray *ks_arrays_new(void) {
  return g_ptr_array_new_with_free_func(free_array);
}

KsArray *ks_arrays_add(GPtrArray *arrays, const char *name, KsArrayKind kind) {
  KsArray *array = g_new(KsArray, 1);
  *array = (KsArray){ks_text_escape_bytes(name), kind, .contents = "values of an unknown kind"};
  g_ptr_array_add(arrays, array);
  return array;
}

gsize ks_array_count(const KsArray *array) {
  gsize count = 1;
  for (guint k = 0; k < array->rank; k++)
    if (!g_size_checked_mul(&count, count, array->shape[k]))
      count = G_MAXSIZE;
  return count;
}

char *ks_array_format_shape(const KsArray *array) {
  GString *text = g_string_new(array->rank ? NULL : "1");
  for (guint k = 0; k < array->rank; k++) {
    g_autofree char *size = ks_count_format(array->shape[k]);
    g_string_append_printf(text, "%s%s", k ? " × " : "", size);
  }
  return g_string_free(text, FALSE);
}

gboolean ks_array_fail(const KsArrayFile *file, const KsArray *array, GError **error, KsError code,
                       const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (*array->name)
    return ks_data_fail(error, code, "%s: the array “%s” %s", file->input->name, array->name, text);
  return ks_data_fail(error, code, "%s: the array %s", file->input->name, text);
}
