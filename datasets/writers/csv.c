#include "datasets/writers/csv.h"

#include "datasets/table/cell.h"
#include "datasets/writers/file.h"

#include <math.h>
#include <string.h>

static gboolean is_number(const char *text) {
  return ks_cell_kind_has_number(ks_cell_parse(text, FALSE).kind) ||
         ks_cell_kind_has_number(ks_cell_parse(text, TRUE).kind);
}

/* A lone sign, a common class name, is no formula. */
static gboolean looks_like_formula(const char *text) {
  return strlen(text) > 1 && strchr("=+-@\t\r", text[0]) && !is_number(text);
}

void ks_csv_add_text(GString *csv, const char *text) {
  g_autoptr(GString) field = g_string_new(text);
  if (looks_like_formula(field->str))
    g_string_prepend_c(field, '\'');
  g_string_replace(field, "\"", "\"\"", 0);
  /* Spreadsheets may split at semicolons and tabs too. */
  const char *quote = strpbrk(field->str, ",;\t\"\r\n") ? "\"" : "";
  g_string_append_printf(csv, "%s%s%s,", quote, field->str, quote);
}

void ks_csv_add_number(GString *csv, double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_string_append(csv, g_ascii_dtostr(text, sizeof text, number));
  g_string_append_c(csv, ',');
}

void ks_csv_add_numbered(GString *csv, const char *stem, gsize count) {
  for (gsize i = 0; i < count; i++)
    g_string_append_printf(csv, "%s%zu,", stem, i + 1);
}

void ks_csv_end_row(GString *csv) {
  csv->str[csv->len - 1] = '\n';
}

gboolean ks_csv_write(const GString *csv, const char *path, GError **error) {
  return ks_file_save(path, csv->str, csv->len, error);
}

void ks_csv_add_rounded(GString *csv, double number, const char *format) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  ks_csv_add_text(csv,
                  isfinite(number) ? g_ascii_formatd(text, sizeof text, format, number) : NULL);
}
