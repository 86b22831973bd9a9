#include "app/cli/output.h"

#include <math.h>
#include <string.h>

void ks_json_set_value(JsonObject *object, const char *key, const KsParameter *parameter,
                       double value) {
  if (!isfinite(value) || parameter->type == KS_PARAMETER_REAL)
    ks_json_set_number(object, key, value);
  else if (parameter->type == KS_PARAMETER_INTEGER)
    json_object_set_int_member(object, key, (gint64)value);
  else
    json_object_set_string_member(object, key, parameter->choices[(int)value]);
}

void ks_json_print(JsonObject *object) {
  g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
  g_autofree char *text = json_to_string(root, TRUE);
  g_print("%s\n", text);
}

KsTextTable *ks_text_table_new(void) {
  return g_ptr_array_new_with_free_func(g_free);
}

void ks_text_table_add(KsTextTable *table, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *cell = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  /* A label may hold a line break, or an escape that the terminal would obey. */
  for (char *byte = cell; *byte; byte++)
    if (g_ascii_iscntrl(*byte))
      *byte = ' ';
  g_ptr_array_add(table, cell);
}

static int measure_cell(const char *cell) {
  int width = 0;
  for (; *cell; cell = g_utf8_next_char(cell)) {
    gunichar character = g_utf8_get_char(cell);
    width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
  }
  return width;
}

void ks_text_table_print(const KsTextTable *table, const char *alignments) {
  gsize columns = strlen(alignments);
  g_assert(columns > 0 && table->len % columns == 0);
  g_autofree int *widths = g_new0(int, columns);
  for (gsize i = 0; i < table->len; i++)
    widths[i % columns] = MAX(widths[i % columns], measure_cell(table->pdata[i]));
  for (gsize first = 0; first < table->len; first += columns) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (gsize column = 0; column < columns; column++) {
      const char *cell = table->pdata[first + column];
      int padding = widths[column] - measure_cell(cell);
      int before = alignments[column] == 'r' ? padding : 0;
      g_string_append_printf(line, "%*s%s%*s  ", before, "", cell, padding - before, "");
    }
    g_print("%s\n", g_strchomp(line->str));
  }
}
