#include "ui/study/experiments/findings.h"

#include "datasets/table/local-numbers.h"
#include "datasets/writers/csv.h"
#include "ui/plot/page.h"
#include "ui/plot/text.h"

#include <math.h>

#define CHART_WIDTH 440.0
#define CHART_HEIGHT 320.0
#define MARGIN 20.0
#define TITLE_HEIGHT 28.0
#define CHARACTER_WIDTH 6.5 /* More than is usual in the reading’s type. */
#define LINE_HEIGHT 17.0

static void clear_findings(gpointer data) {
  KsFindings *findings = data;
  for (gsize i = 0; i < findings->count; i++) {
    ks_shared_unref(findings->charts[i]);
    g_free(findings->titles[i]);
  }
  g_free(findings->reading);
}

KsFindings *ks_findings_new(void) {
  return ks_shared_new(sizeof(KsFindings), clear_findings);
}

KsChart *ks_findings_add_chart(KsFindings *findings, const char *title, KsAxis x, KsAxis y) {
  g_assert(findings->count < KS_MAXIMUM_CHARTS);
  findings->titles[findings->count] = g_strdup(title);
  return findings->charts[findings->count++] = ks_chart_new(x, y);
}

static double get_inner_width(const KsFindings *findings) {
  return (double)findings->count * (CHART_WIDTH + MARGIN) - MARGIN;
}

static int count_lines(const KsFindings *findings) {
  double characters = findings->reading ? (double)g_utf8_strlen(findings->reading, -1) : 0;
  return (int)ceil(characters * CHARACTER_WIDTH / get_inner_width(findings));
}

static void draw(gconstpointer subject, cairo_t *cr) {
  const KsFindings *findings = subject;
  KsTextStyle title = {15, ks_palette_ink(FALSE), 1, .bold = TRUE, .width = CHART_WIDTH};
  KsTextStyle plain = {12, title.colour, 0.8, .width = get_inner_width(findings),
                       .lines = count_lines(findings)};
  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_paint(cr);
  cairo_translate(cr, MARGIN, MARGIN + TITLE_HEIGHT);
  if (findings->reading)
    ks_text_draw(findings->reading, plain, 0, CHART_HEIGHT + MARGIN / 2, cr);
  for (gsize i = 0; i < findings->count; i++) {
    ks_text_draw(findings->titles[i], title, 0, -TITLE_HEIGHT, cr);
    ks_chart_draw(findings->charts[i], CHART_WIDTH, CHART_HEIGHT, FALSE, cr);
    cairo_translate(cr, CHART_WIDTH + MARGIN, 0);
  }
}

static gboolean write_csv(const KsFindings *findings, const char *path, GError **error) {
  g_autoptr(GString) csv = g_string_new("chart,series,x,y\n");
  for (gsize i = 0; i < findings->count; i++) {
    const KsChart *chart = findings->charts[i];
    for (gsize k = 0; chart->heat && k < chart->heat->rows * chart->heat->columns; k++) {
      ks_csv_add_text(csv, findings->titles[i]);
      g_string_append_printf(csv, "row %zu,%zu,", k / chart->heat->columns + 1,
                             k % chart->heat->columns + 1);
      ks_csv_add_number(csv, chart->heat->values[k]);
      ks_csv_end_row(csv);
    }
    for (guint k = 0; k < chart->series->len; k++) {
      const KsSeries *series = &g_array_index(chart->series, KsSeries, k);
      for (gsize point = 0; point < series->count; point++) {
        ks_csv_add_text(csv, findings->titles[i]);
        ks_csv_add_text(csv, series->name ? series->name : chart->y.title);
        ks_csv_add_number(csv, series->x[point]);
        if (isnan(series->y[point]))
          ks_csv_add_text(csv, NULL);
        else
          ks_csv_add_number(csv, series->y[point]);
        ks_csv_end_row(csv);
      }
    }
  }
  return ks_csv_write(csv, path, error);
}

static void make_plain(char **text) {
  g_autofree char *local = *text;
  *text = local ? ks_text_with_plain_numbers(local) : NULL;
}

/* Findings are worded for the screen as they are made. */
static KsFindings *copy_for_file(const KsFindings *shown) {
  KsFindings *findings = ks_findings_new();
  findings->reading = g_strdup(shown->reading);
  make_plain(&findings->reading);
  for (; findings->count < shown->count; findings->count++) {
    KsChart *chart = findings->charts[findings->count] =
        ks_chart_copy(shown->charts[findings->count]);
    findings->titles[findings->count] = ks_text_with_plain_numbers(shown->titles[findings->count]);
    make_plain((char **)&chart->x.title);
    make_plain((char **)&chart->y.title);
    for (guint k = 0; k < chart->series->len; k++)
      make_plain((char **)&g_array_index(chart->series, KsSeries, k).name);
  }
  return findings;
}

gboolean ks_findings_write(const KsFindings *shown, const char *path, GError **error) {
  g_autoptr(KsFindings) findings = copy_for_file(shown);
  G_GNUC_UNUSED g_auto(KsPlainNumbers) plain = ks_plain_numbers_begin();
  g_autofree char *lowered = g_ascii_strdown(path, -1);
  if (g_str_has_suffix(lowered, ".csv"))
    return write_csv(findings, path, error);
  double below = count_lines(findings) * LINE_HEIGHT;
  KsPage page = {get_inner_width(findings) + 2 * MARGIN,
                 2 * MARGIN + TITLE_HEIGHT + CHART_HEIGHT + below, 0, draw, .subject = findings};
  return ks_page_write(&page, path, error);
}

void ks_findings_keep(const KsFindings *findings, gpointer slot) {
  KsFindings **kept = slot;
  KS_SHARED_SET(*kept, findings);
}
