#include "ui/study/score-sheet.h"

#include "datasets/table/local-numbers.h"
#include "datasets/writers/csv.h"
#include "datasets/writers/file.h"
#include "engine/scores/score-list.h"

#include <math.h>
#include <string.h>

#define TIED_NOTE "Bold is reliably best; = marks methods that cannot be told from the best."

const char *const ks_score_sheet_endings[] = {".csv", ".md", ".tex", NULL};

const char *ks_standing_get_name(KsStanding standing) {
  return standing == KS_STANDING_BEST ? "best" : standing == KS_STANDING_TIED ? "tied" : NULL;
}

static void clear_sheet(gpointer data) {
  KsScoreSheet *sheet = data;
  g_string_free(sheet->csv, TRUE);
  g_string_free(sheet->markdown, TRUE);
  g_string_free(sheet->latex, TRUE);
}

static void append_latex(GString *latex, const char *text) {
  for (const char *at = text; *at; at++) {
    if (g_str_has_prefix(at, "−")) {
      g_string_append(latex, "$-$");
      at += strlen("−") - 1;
    } else if (strchr("#$%&_{}", *at)) {
      g_string_append_printf(latex, "\\%c", *at);
    } else if (strchr("\\^~", *at)) {
      g_string_append(latex, *at == '\\' ? "\\textbackslash{}" : *at == '^' ? "\\^{}" : "\\~{}");
    } else if (strchr("<>|[*", *at)) {
      /* The last two would be taken for an argument of the line break before them. */
      g_string_append_printf(latex, strchr("[*", *at) ? "{%c}" : "$%c$", *at);
    } else {
      g_string_append_c(latex, g_ascii_iscntrl(*at) ? ' ' : *at);
    }
  }
}

static void add_cell(KsScoreSheet *sheet, const char *text, KsStanding standing) {
  gboolean is_bold = text && standing == KS_STANDING_BEST;
  const char *mark = text && standing == KS_STANDING_TIED ? "= " : "";
  g_string_append_printf(sheet->markdown, "| %s", is_bold ? "**" : mark);
  for (const char *at = text; at && *at; at++)
    g_string_append_printf(sheet->markdown, "%s%c", strchr("\\`*_[]<>|&~$", *at) ? "\\" : "",
                           g_ascii_iscntrl(*at) ? ' ' : *at);
  g_string_append(sheet->markdown, is_bold ? "** " : " ");
  g_string_append(sheet->latex, g_str_has_suffix(sheet->latex->str, "\n") ? "" : " & ");
  g_string_append(sheet->latex, is_bold ? "\\textbf{" : mark);
  append_latex(sheet->latex, text ? text : "");
  g_string_append(sheet->latex, is_bold ? "}" : "");
}

static void end_row(KsScoreSheet *sheet) {
  g_string_append(sheet->markdown, "|\n");
  g_string_append(sheet->latex, " \\\\\n");
  ks_csv_end_row(sheet->csv);
}

static void add_headings(KsScoreSheet *sheet, KsLabelKind kind, const KsRepeats *comparison) {
  int columns = comparison ? 7 : 5;
  g_string_append_printf(sheet->latex, "\\begin{tabular}{%.*s}\n\\hline\n", columns, "lrrrrrr");
  add_cell(sheet, "Method", KS_STANDING_NONE);
  add_cell(sheet, "Axes", KS_STANDING_NONE);
  g_string_append(sheet->csv, "method,axes,");
  for (KsScore score = 0; score < KS_SCORE_COUNT; score++) {
    ks_csv_add_text(sheet->csv, ks_score_get_name(score, kind)->key);
    if (score <= KS_SCORE_TRUST)
      add_cell(sheet, ks_score_get_name(score, kind)->title, KS_STANDING_NONE);
  }
  if (comparison) {
    g_autofree char *title =
        g_strdup_printf("Over %zu splits (95%% interval)", comparison->errors->columns);
    add_cell(sheet, title, KS_STANDING_NONE);
    add_cell(sheet, "Behind the best", KS_STANDING_NONE);
    g_string_append(sheet->csv,
                    "mean,mean_low,mean_high,difference,difference_low,difference_high,");
  }
  ks_csv_add_text(sheet->csv, "standing");
  end_row(sheet);
  for (int column = 0; column < columns; column++)
    g_string_append(sheet->markdown, column ? "|--:" : "|---");
  g_string_append(sheet->markdown, "|\n");
  g_string_append(sheet->latex, "\\hline\n");
}

static void add_estimate(KsScoreSheet *sheet, const KsEstimate *estimate, KsLabelKind kind,
                         KsStanding standing) {
  g_autofree char *text = estimate ? ks_estimate_format(*estimate, kind) : NULL;
  add_cell(sheet, text, standing);
  ks_csv_add_rounded(sheet->csv, estimate ? estimate->mean : NAN, "%.6g");
  ks_csv_add_rounded(sheet->csv, estimate ? estimate->low : NAN, "%.6g");
  ks_csv_add_rounded(sheet->csv, estimate ? estimate->high : NAN, "%.6g");
}

static void add_scores(KsScoreSheet *sheet, KsLabelKind kind, const KsSheetLine *line,
                       KsStanding standing) {
  g_autofree char *axes = line->axes ? g_strdup_printf("%zu", line->axes) : NULL;
  add_cell(sheet, line->name, KS_STANDING_NONE);
  add_cell(sheet, axes, KS_STANDING_NONE);
  ks_csv_add_text(sheet->csv, line->name);
  ks_csv_add_text(sheet->csv, axes);
  for (KsScore score = 0; score < KS_SCORE_COUNT; score++) {
    double value = ks_score_get_value(score, &line->scores, line->seconds);
    g_autofree char *text = isnan(value) ? NULL : ks_score_format(score, kind, value);
    ks_csv_add_rounded(sheet->csv, value, "%.6g");
    if (score <= KS_SCORE_TRUST)
      add_cell(sheet, text, score == KS_SCORE_HELD_OUT ? standing : KS_STANDING_NONE);
  }
}

KsScoreSheet *ks_score_sheet_new(KsLabelKind kind, const KsSheetLine *lines, gsize count,
                                 const KsRepeats *comparison) {
  G_GNUC_UNUSED g_auto(KsPlainNumbers) plain = ks_plain_numbers_begin();
  KsScoreSheet *sheet = ks_shared_new(sizeof *sheet, clear_sheet);
  *sheet = (KsScoreSheet){g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)};
  g_autofree char *method =
      comparison ? ks_repeats_describe(comparison) : g_strdup("The scores are of one split.");
  g_strdelimit(method, "\r\n", ' ');
  g_string_printf(sheet->latex, "%% %s\n%% " TIED_NOTE "\n", method);
  add_headings(sheet, kind, comparison);
  for (gsize i = 0; i < count; i++) {
    gboolean repeated = comparison && i < comparison->contest->count;
    KsStanding standing = repeated ? comparison->standings[i] : lines[i].standing;
    add_scores(sheet, kind, &lines[i], comparison ? KS_STANDING_NONE : standing);
    if (comparison) {
      add_estimate(sheet, repeated ? &comparison->estimates[i] : NULL, kind, standing);
      add_estimate(sheet,
                   repeated && comparison->best != (gssize)i ? &comparison->differences[i] : NULL,
                   kind, KS_STANDING_NONE);
    }
    ks_csv_add_text(sheet->csv, ks_standing_get_name(standing));
    end_row(sheet);
  }
  g_string_append(sheet->latex, "\\hline\n\\end{tabular}\n");
  g_string_append_printf(sheet->markdown, "\n" TIED_NOTE " %s\n",
                         comparison && comparison->failure ? "" : method);
  return sheet;
}

gboolean ks_score_sheet_check_path(const char *path, GError **error) {
  for (const char *const *ending = ks_score_sheet_endings; *ending; ending++)
    if (ks_path_has_ending(path, *ending))
      return TRUE;
  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "%s: a table’s name ends in .csv, .md or .tex",
              name);
  return FALSE;
}

gboolean ks_score_sheet_write(const KsScoreSheet *sheet, const char *path, GError **error) {
  if (ks_path_has_ending(path, ".csv"))
    return ks_csv_write(sheet->csv, path, error);
  const GString *text = ks_path_has_ending(path, ".md") ? sheet->markdown : sheet->latex;
  return ks_score_sheet_check_path(path, error) && ks_file_save(path, text->str, text->len, error);
}
