#include "datasets/readers/text/decimal.h"

#include "datasets/table/cell.h"
#include "datasets/table/notes.h"
#include "datasets/table/reporting.h"

#include <string.h>

#define DECISIVE_LEAD 200
#define REMEDY "Choose the decimal mark (--decimal point or --decimal comma)."

static const KsNoteKind as_point = {"decimal-mark", NULL, "decimal",
                                    "take commas for decimal marks", FALSE};
static const KsNoteKind as_comma = {"decimal-mark", NULL, "decimal",
                                    "take points for decimal marks", FALSE};

typedef struct {
  const KsTextLayout *layout;
  gssize points, commas; /* How many cells are numbers under that mark alone. */
  /* The first cells that are numbers under both, such as 1.234 and 1,234, with their places. */
  char *open_point, *open_comma;
} Poll;

static gboolean poll_row(const KsCellRow *row, gpointer data, GError **error) {
  const char *const *cells = row->cells;
  gsize count = row->count, line = row->line;
  Poll *poll = data;
  const KsTextLayout *layout = poll->layout;
  if (line < layout->data_line || ks_text_layout_is_comment(layout, cells, count))
    return TRUE;
  for (gsize k = 0; k < MIN(count, layout->width); k++) {
    const char *mark = layout->numeric[k] ? strpbrk(cells[k], ".,") : NULL;
    if (!mark)
      continue;
    gboolean by_point = ks_cell_kind_has_number(ks_cell_parse(cells[k], FALSE).kind);
    gboolean by_comma = ks_cell_kind_has_number(ks_cell_parse(cells[k], TRUE).kind);
    poll->points += by_point && !by_comma;
    poll->commas += by_comma && !by_point;
    char **open = *mark == '.' ? &poll->open_point : &poll->open_comma;
    if (by_point && by_comma && !*open)
      *open =
          g_strdup_printf("%zu: the %s in “%s”", line, *mark == '.' ? "point" : "comma", cells[k]);
  }
  return ABS(poll->points - poll->commas) < DECISIVE_LEAD;
}

gboolean ks_decimal_guess(const KsExcerpt *excerpt, const KsTextLayout *layout, KsDecimal *decimal,
                          GPtrArray *notes, GError **error) {
  Poll poll = {.layout = layout};
  g_autoptr(KsSplitter) splitter = ks_splitter_new("", layout->dialect, poll_row, &poll);
  if (ks_splitter_feed(splitter, excerpt->text, excerpt->size, NULL) && excerpt->is_whole)
    ks_splitter_finish(splitter, NULL);
  g_autofree char *point = poll.open_point;
  g_autofree char *comma = poll.open_comma;
  const char *name = excerpt->file_name;
  char separator = layout->dialect.separator;
  /* A lone “1,5” among many like 1.234 is a slip, and must not multiply them by a thousand. */
  gboolean is_slip = poll.commas == 1 && point && separator != ';';
  if (poll.points > 0 || (poll.commas > 0 && !is_slip)) {
    *decimal = poll.commas > poll.points ? KS_DECIMAL_COMMA : KS_DECIMAL_POINT;
    if (*decimal == KS_DECIMAL_COMMA)
      ks_notes_add(notes, "Commas in numbers are read as decimal marks.");
  } else if (comma && separator == ',') {
    *decimal = KS_DECIMAL_POINT;
    ks_notes_report(notes, &as_point, NULL, "comma", "Line %s is taken to group thousands.", comma);
  } else if (comma && !point && separator == ';') {
    *decimal = KS_DECIMAL_COMMA;
    ks_notes_report(notes, &as_comma, NULL, "point", "Line %s is taken for a decimal mark.", comma);
  } else if (comma) {
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s, line %s may be a decimal mark or group thousands. " REMEDY, name,
                        comma);
  } else if (point) {
    *decimal = KS_DECIMAL_POINT;
    if (separator == ';')
      ks_notes_report(notes, &as_point, NULL, "comma", "Line %s is taken for a decimal mark.",
                      point);
  }
  return TRUE;
}

gboolean ks_decimal_check_row(const char *file_name, const KsTextLayout *layout,
                              const char *const *cells, gsize count, gsize line, GError **error) {
  for (gsize k = 0; k < MIN(count, layout->width); k++)
    if (layout->numeric[k] && strchr(cells[k], ',') && ks_cell_may_have_number(cells[k]))
      return ks_data_fail(error, KS_ERROR_DATA,
                          "%s, line %zu: “%s” has a comma, and the start of the file does not "
                          "show the decimal mark. " REMEDY,
                          file_name, line, cells[k]);
  return TRUE;
}
