#include "ui/tools/score-columns.h"

#include "datasets/table/local-numbers.h"
#include "engine/core/fairness.h"
#include "ui/plot/captions.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/panels/caution-icon.h"

static const char *const widget_names[KS_COLUMN_COUNT] = {
    "method", "training", "held-out", "trust", "continuity", "shepard", "hsic", "time"};

/* The columns after the first are the scores, in their order. */
static KsScore get_score(KsScoreColumn column) {
  return (KsScore)(column - KS_COLUMN_TRAINING);
}

const char *ks_score_column_get_title(KsScoreColumn column, KsLabelKind kind) {
  return column == KS_COLUMN_METHOD ? "Method" : ks_score_get_name(get_score(column), kind)->title;
}

const char *ks_score_column_get_help(KsScoreColumn column, KsLabelKind kind) {
  return column == KS_COLUMN_METHOD
             ? "Click a row to make its panel active, or a heading to sort. An error is bold if it "
               "is reliably the least, and marked = if it cannot be told from the least."
             : ks_score_get_name(get_score(column), kind)->help;
}

static double get_figure(KsScoreColumn column, const KsScoreLine *line) {
  return ks_score_get_value(get_score(column), &line->scores, line->seconds);
}

static gsize get_sample(KsScoreColumn column, const KsScoreLine *line) {
  return column <= KS_COLUMN_HELD_OUT  ? line->errors_sampled
         : column <= KS_COLUMN_SHEPARD ? line->scores.sampled
         : column == KS_COLUMN_HSIC    ? line->scores.hsic_sampled
                                       : 0;
}

static char *name_line(const KsScoreLine *line) {
  if (!line->panel)
    return g_strdup(line->subject == KS_SCORED_ORIGINAL ? "Original space" : "Guessing");
  const char *file = ks_panel_get_file(line->panel);
  return file ? g_filename_display_basename(file)
              : ks_caption_title(ks_panel_get_spec(line->panel));
}

static char *describe_line(const KsScoreLine *line, KsLabelKind kind) {
  if (line->failed)
    return g_strdup("failed");
  if (line->subject == KS_SCORED_ORIGINAL)
    return g_strdup("every feature");
  if (line->subject == KS_SCORED_GUESSING)
    return g_strdup(kind == KS_LABELS_NUMBER ? "the training mean" : "the commonest class");
  const KsSpec *spec = ks_panel_get_spec(line->panel);
  const KsScoredEmbedding *scored = ks_panel_get_scored(line->panel);
  gboolean current = scored && ks_spec_equal(&scored->embedding->spec, spec);
  g_autofree char *features = ks_feature_choice_describe(ks_panel_get_state(line->panel).features);
  g_autofree char *settings = ks_caption_settings(spec, current ? &scored->embedding->used : spec);
  return g_strconcat(features, *features && *settings ? " · " : "", settings, NULL);
}

int ks_score_column_compare(KsScoreColumn column, const KsScoreLine *a, const KsScoreLine *b) {
  if (column == KS_COLUMN_METHOD) {
    g_autofree char *a_name = name_line(a), *b_name = name_line(b);
    return g_utf8_collate(a_name, b_name);
  }
  double first = get_figure(column, a), second = get_figure(column, b);
  if (isnan(first) || isnan(second))
    return (isnan(first) != 0) - (isnan(second) != 0);
  return ks_score_get_name(get_score(column), KS_LABELS_CLASS)->sign *
         ((first > second) - (first < second));
}

static gboolean is_inflated(KsScoreColumn column, const KsScoreLine *line) {
  if (column == KS_COLUMN_HELD_OUT)
    return line->caution == KS_CAUTION_FLATTERED;
  return line->caution == KS_CAUTION_OVERFIT &&
         (column == KS_COLUMN_TRAINING || column == KS_COLUMN_HSIC);
}

/* Neither memorising the labels nor being placed by one's neighbours in the data can win. */
static gboolean competes(KsScoreColumn column, const KsScoreLine *line) {
  return !is_inflated(column, line) &&
         !(column == KS_COLUMN_HELD_OUT &&
           ks_spec_places_by_neighbours(ks_panel_get_spec(line->panel)));
}

KsStanding ks_score_line_get_standing(KsScoreColumn column, const KsScoreLine *line,
                                      GListModel *rows) {
  const KsProblem *problem = line->losses ? ks_panel_get_problem(line->panel) : NULL;
  if (!problem || (column != KS_COLUMN_TRAINING && column != KS_COLUMN_HELD_OUT))
    return KS_STANDING_NONE;
  gsize first = column == KS_COLUMN_TRAINING ? 0 : problem->train->rows, count = 0, own = 0;
  const double *losses[KS_MAXIMUM_PANELS] = {0};
  KsStanding standings[KS_MAXIMUM_PANELS] = {0};
  for (guint i = 0; i < g_list_model_get_n_items(rows) && count < KS_MAXIMUM_PANELS; i++) {
    g_autoptr(KsScoreRow) row = g_list_model_get_item(rows, i);
    const KsScoreLine *other = ks_score_row_get_line(row);
    if (!other->panel)
      continue;
    /* Nobody has won while a rival is still running. */
    if (other->pending)
      return KS_STANDING_NONE;
    own = other == line ? count : own;
    if (other->losses && other->losses->columns == ks_problem_count_points(problem) &&
        competes(column, other))
      losses[count] = other->losses->values + first;
    count++;
  }
  ks_standings_find(losses, count,
                    column == KS_COLUMN_TRAINING ? problem->train->rows : problem->test->rows, 0,
                    standings);
  return standings[own];
}

static char *format_figure(KsScoreColumn column, const KsScoreLine *line, KsLabelKind kind) {
  double figure = get_figure(column, line), r2 = line->scores.errors.held_out_r2;
  g_autofree char *text = ks_score_format(get_score(column), kind, figure);
  if (column == KS_COLUMN_HELD_OUT && !isnan(r2)) {
    g_autofree char *share = ks_caption_r2(r2);
    return g_strdup_printf("%s · %s", text, share);
  }
  return g_strconcat(text, column == KS_COLUMN_TIME ? " s" : "", NULL);
}

GtkWidget *ks_score_cell_new(KsScoreColumn column) {
  if (column != KS_COLUMN_METHOD)
    return g_object_new(GTK_TYPE_LABEL, "name", widget_names[column], "xalign", 1.0, "width-chars",
                        7, "css-classes", (const char *[]){"numeric", NULL}, NULL);
  GtkWidget *cell = g_object_new(GTK_TYPE_BOX, "name", widget_names[column], "spacing", 8, NULL);
  gtk_box_append(GTK_BOX(cell), ks_label_new(NULL, NULL, 0));
  gtk_box_append(GTK_BOX(cell), g_object_new(GTK_TYPE_IMAGE, "pixel-size", 14, NULL));
  GtkWidget *detail = ks_label_new(NULL, "dim-label", 0);
  g_object_set(detail, "hexpand", TRUE, "max-width-chars", 1, NULL);
  gtk_box_append(GTK_BOX(cell), detail);
  gtk_label_set_max_width_chars(GTK_LABEL(gtk_widget_get_first_child(cell)), 20);
  return cell;
}

static void show_name(GtkWidget *cell, const KsScoreLine *line, KsLabelKind kind) {
  GtkWidget *title = gtk_widget_get_first_child(cell);
  g_autofree char *name = name_line(line), *detail = describe_line(line, kind);
  gtk_label_set_text(GTK_LABEL(title), name);
  ks_widget_set_class(title, "baseline", !line->panel);
  ks_caution_icon_show(gtk_widget_get_next_sibling(title), line->caution);
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(cell)), detail);
}

static gboolean applies(KsScoreColumn column, const KsScoreLine *line) {
  return line->panel || column <= KS_COLUMN_HELD_OUT ||
         (column == KS_COLUMN_HSIC && line->subject == KS_SCORED_ORIGINAL);
}

void ks_score_cell_show(GtkWidget *cell, KsScoreColumn column, const KsScoreLine *line,
                        GListModel *rows, KsLabelKind kind) {
  if (column == KS_COLUMN_METHOD) {
    show_name(cell, line, kind);
    return;
  }
  double figure = get_figure(column, line);
  gboolean known = !isnan(figure), inflated = known && is_inflated(column, line);
  g_autofree char *text = known ? format_figure(column, line, kind)
                                : g_strdup(!applies(column, line) ? ""
                                           : line->pending        ? "…"
                                                                  : "–");
  KsStanding standing = ks_score_line_get_standing(column, line, rows);
  g_autofree char *marked = g_strconcat(standing == KS_STANDING_TIED ? "= " : "", text, NULL);
  gtk_label_set_text(GTK_LABEL(cell), marked);
  ks_widget_set_class(cell, "dim-label", !known);
  ks_widget_set_class(cell, "best", standing == KS_STANDING_BEST);
  ks_widget_set_class(cell, "warning", inflated);
  gsize sample = known ? get_sample(column, line) : 0;
  g_autofree char *count = ks_count_format(sample);
  g_autofree char *note = sample ? g_strdup_printf("From a sample of up to %s rows", count) : NULL;
  gtk_widget_set_tooltip_text(cell, inflated ? ks_caution_explain(line->caution)
                                    : standing == KS_STANDING_TIED
                                        ? "Tied: these rows cannot tell it from the best"
                                        : note);
}
