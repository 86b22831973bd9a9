#include "ui/study/lessons/handout.h"

#include "datasets/loading/load.h"
#include "datasets/table/local-numbers.h"
#include "datasets/writers/file.h"
#include "engine/runner/fit-task.h"
#include "ui/plot/figure.h"
#include "ui/plot/rich-text.h"
#include "ui/study/experiments/experiment.h"

#include <cairo-pdf.h>
#include <math.h>
#include <pango/pangocairo.h>

/* A4, in points. */
#define WIDTH 595.0
#define HEIGHT 842.0
#define MARGIN 56.0
#define COLUMN (WIDTH - 2 * MARGIN)
#define CHART_HEIGHT 150.0
#define CHART_SCALE 0.65
#define TALLEST_FIGURE 340.0
#define FIGURE_PIXELS 1800

typedef struct {
  KsContext *context;
  cairo_t *cr;
  double y;
} Page;

static void make_room(Page *page, double height) {
  if (page->y > MARGIN && page->y + height > HEIGHT - MARGIN) {
    cairo_show_page(page->cr);
    page->y = MARGIN;
  }
}

static void put_markup(Page *page, const char *markup, const char *font) {
  g_autoptr(PangoLayout) layout = pango_cairo_create_layout(page->cr);
  g_autoptr(PangoFontDescription) description = pango_font_description_from_string(font);
  pango_layout_set_font_description(layout, description);
  pango_layout_set_width(layout, pango_units_from_double(COLUMN));
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_markup(layout, markup, -1);
  int height;
  pango_layout_get_pixel_size(layout, NULL, &height);
  make_room(page, height);
  cairo_set_source_rgb(page->cr, 0, 0, 0);
  cairo_move_to(page->cr, MARGIN, page->y);
  pango_cairo_show_layout(page->cr, layout);
  cairo_new_path(page->cr);
  page->y += height + 9;
}

/* `text` may be NULL. */
static void put_paragraph(Page *page, const char *lead, const char *text, gboolean is_rich,
                          const KsColouring *classes) {
  if (!text)
    return;
  g_autofree char *body =
      is_rich ? ks_rich_text_to_markup(text, classes, FALSE) : g_markup_escape_text(text, -1);
  g_autofree char *markup = g_strdup_printf("<b>%s</b>%s", lead, body);
  put_markup(page, markup, "Cantarell, Sans 11px");
}

static gboolean put_figure(Page *page, const KsFigure *figure) {
  cairo_surface_t *image = ks_figure_draw_image(figure, &page->context->error);
  if (!image)
    return FALSE;
  double height = cairo_image_surface_get_height(image),
         scale = fmin(COLUMN / FIGURE_PIXELS, TALLEST_FIGURE / height);
  make_room(page, scale * height);
  cairo_save(page->cr);
  cairo_translate(page->cr, MARGIN, page->y);
  cairo_scale(page->cr, scale, scale);
  cairo_set_source_surface(page->cr, image, 0, 0);
  cairo_paint(page->cr);
  cairo_restore(page->cr);
  cairo_surface_destroy(image);
  page->y += scale * height + 6;
  return TRUE;
}

static gboolean put_experiment(Page *page, const KsSpec *settings, const KsPrepared *prepared,
                               const KsEmbedding *embedding) {
  g_autoptr(KsFindings) findings = NULL;
  if (!ks_experiment_of(settings)->run(&(KsTrial){page->context, *settings,
                                                  prepared->split->options.seed, prepared,
                                                  embedding, ks_findings_keep, &findings}))
    return FALSE;
  make_room(page, CHART_HEIGHT + 40);
  g_autoptr(GString) titles = g_string_new(NULL);
  for (gsize i = 0; findings && i < findings->count; i++) {
    double width = COLUMN / (double)findings->count;
    cairo_save(page->cr);
    cairo_translate(page->cr, MARGIN + width * (double)i, page->y);
    cairo_scale(page->cr, CHART_SCALE, CHART_SCALE);
    ks_chart_draw(findings->charts[i], width / CHART_SCALE - 12, CHART_HEIGHT / CHART_SCALE, FALSE,
                  page->cr);
    cairo_restore(page->cr);
    g_string_append_printf(titles, "%s%s", findings->titles[i],
                           i + 1 < findings->count ? "; " : ". ");
  }
  page->y += CHART_HEIGHT + 8;
  put_paragraph(
      page, "Charts. ",
      g_string_append(titles, findings && findings->reading ? findings->reading : "")->str, FALSE,
      NULL);
  return TRUE;
}

static gboolean fit_panel(KsContext *context, const KsPrepared *shared, const KsPanelState *state,
                          KsFigurePanel *panel, GPtrArray *kept) {
  *panel = (KsFigurePanel){
      state->spec, .failure = "Coordinates from a file are not drawn in a handout.", .view = state};
  if (state->file)
    return TRUE;
  g_autoptr(KsPrepared) prepared = ks_prepared_get_for_panel(context, shared, state->features);
  g_autoptr(KsEmbedding) embedding =
      prepared ? ks_fit_run(context, prepared->problem, &state->spec) : NULL;
  KsScoredEmbedding *scored =
      embedding ? ks_scored_new(context, embedding, &state->plane, NAN) : NULL;
  if (!scored)
    return FALSE;
  g_ptr_array_add(kept, scored);
  panel->embedding = scored->embedding;
  panel->errors = scored->errors;
  panel->plane_errors = scored->plane_errors;
  panel->axis_names = ks_embedding_name_axes(embedding, prepared);
  return TRUE;
}

static gboolean put_view(Page *page, const KsLessonStep *step, const KsPrepared *prepared) {
  const KsView *view = step->view;
  KsSpec specs[KS_FIRST_VIEW_PANELS];
  KsPanelState states[KS_MAXIMUM_PANELS];
  KsFigurePanel panels[KS_MAXIMUM_PANELS] = {0};
  gsize count = view->panel_count ? view->panel_count
                                  : ks_view_get_first_specs(view, &prepared->problem->shape, specs);
  g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(ks_shared_unref);
  gboolean done = TRUE;
  for (gsize i = 0; done && i < count; i++) {
    states[i] = view->panel_count ? view->panels[i] : ks_panel_state_new(specs[i], NULL);
    done = fit_panel(page->context, prepared, &states[i], &panels[i], kept);
  }
  KsAppearance appearance = ks_view_get_appearance(view, prepared);
  appearance.figure.width = 0;
  done = done &&
         (step->alone ||
          put_figure(page, &(KsFigure){prepared, panels, count, .appearance = &appearance,
                                       .width = FIGURE_PIXELS})) &&
         (!step->has_experiment ||
          put_experiment(page, &step->experiment, prepared, panels[view->active].embedding));
  for (gsize i = 0; i < count; i++)
    g_strfreev(panels[i].axis_names);
  return done;
}

static gboolean put_step(Page *page, const KsLessonStep *step, gsize index) {
  KsContext *context = page->context;
  if (ks_lesson_step_lacks_data(step))
    return ks_context_fail(context, KS_ERROR_DATA,
                           "“%s” is not on this computer: open it once to download it",
                           step->view->options.source);
  g_autoptr(KsDataset) dataset = ks_dataset_load(&step->view->options, context, &context->error);
  g_autoptr(KsPrepared) prepared =
      dataset ? ks_prepare(dataset, &step->view->options, context, &context->error) : NULL;
  if (!prepared)
    return FALSE;
  g_autoptr(KsColouring) classes = ks_colouring_new_for_label(prepared);
  g_autofree char *title = g_markup_printf_escaped("%zu. %s", index + 1, step->title);
  make_room(page, index ? TALLEST_FIGURE : 0);
  put_markup(page, title, "Cantarell, Sans Bold 14px");
  put_paragraph(page, "", step->text, step->is_rich, classes);
  put_paragraph(page, "Predict. ", step->ask, step->is_rich, classes);
  if (!put_view(page, step, prepared))
    return FALSE;
  put_paragraph(page, "Look for. ", step->look_for, step->is_rich, classes);
  return TRUE;
}

static cairo_status_t append(void *bytes, const unsigned char *data, unsigned int length) {
  g_byte_array_append(bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

gboolean ks_handout_write(KsContext *context, const KsLesson *lesson, const char *path) {
  G_GNUC_UNUSED g_auto(KsPlainNumbers) plain = ks_plain_numbers_begin();
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(append, bytes, WIDTH, HEIGHT);
  Page page = {context, cairo_create(surface), MARGIN};
  g_autofree char *title = g_markup_escape_text(lesson->title, -1);
  put_markup(&page, title, "Cantarell, Sans Bold 22px");
  put_paragraph(&page, "", lesson->summary, FALSE, NULL);
  gsize done = 0;
  while (done < lesson->count && put_step(&page, ks_lesson_get_step(lesson, done), done))
    done++;
  put_paragraph(&page, "Recap. ", lesson->recap, lesson->steps->is_rich, NULL);
  cairo_destroy(page.cr);
  cairo_surface_finish(surface);
  cairo_surface_destroy(surface);
  if (done < lesson->count)
    g_prefix_error(&context->error, "Step %zu: ", done + 1);
  return done == lesson->count && ks_file_save(path, bytes->data, bytes->len, &context->error);
}
