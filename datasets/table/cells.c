#include "datasets/table/cells.h"

#include <math.h>

/* Stands for a digit in a pattern. UTF-8 never has this byte. */
#define DIGIT '\xff'
/* Form 0 is the empty cell. Next come plain numbers, which need no search: for each count of
 * decimals, the positive form and the negative. Their digits are written without padding. */
#define PLAIN_DECIMALS 24
#define PLAIN_FORMS (1 + 2 * PLAIN_DECIMALS)

typedef struct {
  const char *pattern; /* NULL for a plain number. */
  gint16 exponent;
  guint8 kind, negative, length, decimal_comma;
} Form;

struct KsForms {
  GArray *list;
  GHashTable *numbers; /* From a key, which is a letter for the meaning and then the pattern. */
  GStringChunk *keys;
  GString *scratch;
  gboolean decimal_comma;
};

static void clear_forms(gpointer data) {
  KsForms *forms = data;
  g_array_unref(forms->list);
  g_hash_table_unref(forms->numbers);
  g_string_chunk_free(forms->keys);
  g_string_free(forms->scratch, TRUE);
}

KsForms *ks_forms_new(gboolean decimal_comma) {
  KsForms *forms = ks_shared_new(sizeof *forms, clear_forms);
  *forms =
      (KsForms){g_array_new(FALSE, FALSE, sizeof(Form)), g_hash_table_new(g_str_hash, g_str_equal),
                g_string_chunk_new(1 << 14), g_string_new(NULL), decimal_comma};
  g_array_append_vals(forms->list, &(Form){"", .kind = KS_CELL_MISSING}, 1);
  for (int i = 0; i < 2 * PLAIN_DECIMALS; i++) {
    Form plain = {NULL, (gint16)(-i / 2), KS_CELL_NUMBER, i % 2, 0, decimal_comma};
    g_array_append_val(forms->list, plain);
  }
  return forms;
}

void ks_forms_set_missing(KsForms *forms, const char *const *words) {
  for (guint i = PLAIN_FORMS; i < forms->list->len; i++) {
    Form *form = &g_array_index(forms->list, Form, i);
    if (g_strv_contains(words, form->pattern))
      form->kind = KS_CELL_MISSING;
    else if (form->kind == KS_CELL_MISSING)
      form->kind = KS_CELL_PLACEHOLDER;
  }
}

KsCells *ks_cells_new(KsForms *forms) {
  KsCells *cells = g_new0(KsCells, 1);
  cells->forms = ks_shared_ref(forms);
  return cells;
}

void ks_cells_free(KsCells *cells) {
  ks_shared_unref(cells->forms);
  ks_packed_clear(&cells->form_numbers);
  ks_packed_clear(&cells->digits);
  g_free(cells);
}

/* The number of the form that `text` has. Its digit characters, if any, give way to marks. */
static guint find_form(KsForms *forms, Form form, const char *text) {
  GString *key = g_string_truncate(forms->scratch, 0);
  g_string_append(g_string_append_c(key, (char)('a' + 2 * form.kind + form.decimal_comma)), text);
  for (gsize at = 1, left = form.length; left > 0; at++)
    if (key->str[at] == DIGIT || g_ascii_isdigit(key->str[at])) {
      key->str[at] = DIGIT;
      left--;
    }
  guint number = GPOINTER_TO_UINT(g_hash_table_lookup(forms->numbers, key->str));
  if (number)
    return number;
  char *kept = g_string_chunk_insert_len(forms->keys, key->str, (gssize)key->len);
  form.pattern = kept + 1;
  g_hash_table_insert(forms->numbers, kept, GUINT_TO_POINTER(forms->list->len));
  g_array_append_val(forms->list, form);
  return forms->list->len - 1;
}

static gboolean append(KsCells *cells, guint form, guint64 digits) {
  return ks_packed_add(&cells->form_numbers, form) && ks_packed_add(&cells->digits, digits);
}

static const char *add_digits(const char *text, guint64 *digits) {
  guint64 sum = *digits;
  for (; *text >= '0' && *text <= '9'; text++)
    sum = 10 * sum + (guint64)(*text - '0');
  *digits = sum;
  return text;
}

/* Most cells are like -12.5, and take this quick way. Returns the form, or 0. */
static guint read_plain(const char *text, char mark, guint64 *digits) {
  gboolean negative = *text == '-';
  const char *start = text + negative, *point = add_digits(start, digits);
  const char *end = *point == mark ? add_digits(point + 1, digits) : point;
  gssize whole = point - start, decimals = end > point ? end - point - 1 : 0;
  gboolean starts_at_zero = *start == '0';
  if (*end || whole == 0 || (starts_at_zero && whole > 1) || end == point + 1 ||
      whole + decimals - starts_at_zero > 19)
    return 0;
  return (guint)(1 + 2 * decimals + negative);
}

gboolean ks_cells_add(KsCells *cells, const char *text, gboolean quoted) {
  gboolean decimal_comma = cells->forms->decimal_comma;
  guint64 digits = 0;
  guint plain = read_plain(text, decimal_comma ? ',' : '.', &digits);
  if (plain || !*text)
    return append(cells, plain, digits);
  KsCell cell = ks_cell_parse(text, decimal_comma);
  if (quoted && cell.kind == KS_CELL_MISSING)
    cell.kind = KS_CELL_PLACEHOLDER;
  Form form = {NULL,          (gint16)cell.exponent, cell.kind,
               cell.negative, (guint8)cell.length,   decimal_comma && cell.length > 0};
  return append(cells, find_form(cells->forms, form, text), cell.digits);
}

static const Form *get_form(const KsCells *cells, gsize row) {
  return &g_array_index(cells->forms->list, Form, ks_packed_get(&cells->form_numbers, row));
}

gboolean ks_cells_add_copy(KsCells *cells, const KsCells *from, gsize row) {
  guint64 number = ks_packed_get(&from->form_numbers, row);
  guint64 digits = ks_packed_get(&from->digits, row);
  if (cells->forms == from->forms || number == 0 ||
      (number < PLAIN_FORMS && cells->forms->decimal_comma == from->forms->decimal_comma))
    return append(cells, (guint)number, digits);
  g_autofree char *text = ks_cells_spell(from, row);
  Form form = *get_form(from, row);
  if (!form.pattern)
    form.length = (guint8)ks_cell_parse(text, form.decimal_comma).length;
  return append(cells, find_form(cells->forms, form, text), digits);
}

void ks_cells_remove_first(KsCells *cells) {
  ks_packed_remove_first(&cells->form_numbers);
  ks_packed_remove_first(&cells->digits);
}

KsCell ks_cells_get(const KsCells *cells, gsize row) {
  const Form *form = get_form(cells, row);
  return (KsCell){form->kind, form->negative, ks_packed_get(&cells->digits, row), form->exponent,
                  form->length};
}

void ks_cells_read_numbers(const KsCells *cells, double *numbers) {
  static const double signs[] = {1, -1}; /* A branch on the sign would often be mispredicted. */
  for (gsize row = 0; row < cells->digits.count; row++) {
    const Form *form = get_form(cells, row);
    numbers[row] = ks_cell_kind_has_number(form->kind)
                       ? signs[form->negative] *
                             ks_digits_to_number(ks_packed_get(&cells->digits, row), form->exponent)
                       : NAN;
  }
}

void ks_cells_count_kinds(const KsCells *cells, const guint8 *skipped,
                          gsize counts[KS_CELL_KINDS]) {
  memset(counts, 0, KS_CELL_KINDS * sizeof *counts);
  for (gsize row = 0; row < cells->digits.count; row++)
    counts[get_form(cells, row)->kind] += !skipped || !skipped[row];
}

static char *spell_plain(const Form *form, guint64 digits) {
  char text[PLAIN_DECIMALS + 8], *at = text + sizeof text;
  *--at = '\0';
  for (int place = form->exponent; digits > 0 || place <= 0; place++, digits /= 10) {
    if (place == 0 && form->exponent < 0)
      *--at = form->decimal_comma ? ',' : '.';
    *--at = (char)('0' + digits % 10);
  }
  if (form->negative)
    *--at = '-';
  return g_strdup(at);
}

char *ks_cells_spell(const KsCells *cells, gsize row) {
  const Form *form = get_form(cells, row);
  guint64 digits = ks_packed_get(&cells->digits, row);
  if (!form->pattern)
    return spell_plain(form, digits);
  char *text = g_strdup(form->pattern);
  for (gsize at = form->length ? strlen(text) : 0; at-- > 0;)
    if (text[at] == DIGIT) {
      text[at] = (char)('0' + digits % 10);
      digits /= 10;
    }
  return text;
}

gboolean ks_cells_has_decimal_comma(const KsCells *cells, gsize row) {
  return get_form(cells, row)->decimal_comma;
}

gboolean ks_cells_has_leading_zero(const KsCells *cells, gsize row) {
  const Form *form = get_form(cells, row);
  if (!form->pattern || form->pattern[0] != DIGIT || form->pattern[1] != DIGIT)
    return FALSE;
  return (double)ks_packed_get(&cells->digits, row) < ks_digits_to_number(1, form->length - 1);
}
