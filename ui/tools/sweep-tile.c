#include "ui/tools/sweep-tile.h"

#include "engine/scores/caution.h"
#include "ui/plot/captions.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/plots/plot-renderer.h"

#include <math.h>

struct _KsSweepTile {
  GtkButton parent_instance;
  KsSession *session;
  KsSweepPlan *plan;
  KsSweepStep *step;
  GtkWidget *plot, *waiting, *value, *errors;
};

G_DEFINE_FINAL_TYPE(KsSweepTile, ks_sweep_tile, GTK_TYPE_BUTTON)

/* The axes fall outside the tile, as so small a plot has no room for them. */
static void paint_points(KsSweepTile *self, KsPlot plot, cairo_t *cr) {
  double width = plot.width, height = plot.height;
  plot.width += KS_PLOT_GUTTER;
  plot.height += KS_PLOT_GUTTER;
  const KsPlotImage *image =
      ks_plot_renderer_update(g_object_get_data(G_OBJECT(self->plot), "renderer"), &plot, NULL, 1);
  if (!image)
    return;
  cairo_scale(cr, width / (image->plot->width - KS_PLOT_GUTTER),
              height / (image->plot->height - KS_PLOT_GUTTER));
  cairo_set_source_surface(cr, image->surface, -KS_PLOT_GUTTER, 0);
  cairo_paint(cr);
}

static void redraw(GtkWidget *plot) {
  ks_plot_renderer_invalidate(g_object_get_data(G_OBJECT(plot), "renderer"));
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  KsSweepTile *self = data;
  if (!self->step || !self->step->positions)
    return;
  const KsColouring *shared = ks_session_get_colouring(self->session);
  KsPlot plot = {width,
                 height,
                 self->step->positions,
                 self->step->colouring ? self->step->colouring : shared,
                 .viewport = KS_VIEWPORT_WHOLE,
                 .dark = ks_is_dark()};
  if (plot.colouring->count != plot.positions->count)
    return;
  if (plot.colouring->group_count == shared->group_count)
    plot.hidden = ks_session_get_hidden(self->session);
  if (self->step->scored)
    plot.selection = ks_highlights_get_selection(ks_session_get_highlights(self->session));
  paint_points(self, plot, cr);
}

static void describe(KsSweepTile *self, const char *detail) {
  g_autofree char *text =
      g_strdup_printf("%s %s\n%s", self->plan->parameter ? self->plan->parameter->title : "Seed",
                      gtk_label_get_text(GTK_LABEL(self->value)), detail);
  ks_widget_describe(GTK_WIDGET(self), g_strchomp(text));
}

static char *abbreviate_errors(KsErrors errors, KsLabelKind kind) {
  g_autofree char *training = ks_score_format(KS_SCORE_TRAINING, kind, errors.training);
  g_autofree char *held_out = ks_score_format(KS_SCORE_TRAINING, kind, errors.held_out);
  if (isnan(errors.training))
    return g_strdup("");
  return g_strconcat(errors.estimated ? "≈" : "", training, isnan(errors.held_out) ? NULL : " · ",
                     held_out, NULL);
}

void ks_sweep_tile_set_step(KsSweepTile *self, const KsSweepStep *step) {
  if (!step || step == self->step)
    return;
  KS_SHARED_SET(self->step, step);
  KsLabelKind kind = self->plan->prepared->problem->labels->kind;
  g_autofree char *brief = abbreviate_errors(step->errors, kind);
  g_autofree char *full = ks_caption_errors(step->errors, kind);
  gtk_label_set_text(GTK_LABEL(self->errors), step->failure ? "Failed" : brief);
  g_autofree char *detail = g_strjoin(
      "\n", full, step->errors.overfit ? ks_caution_explain(KS_CAUTION_OVERFIT) : NULL, NULL);
  describe(self, step->failure ? step->failure : detail);
  ks_widget_set_class(self->errors, "warning", step->errors.overfit);
  g_object_set(self->waiting, "icon-name", "dialog-warning-symbolic", "visible",
               step->failure != NULL, NULL);
  redraw(self->plot);
}

const KsSweepStep *ks_sweep_tile_get_step(KsSweepTile *self) {
  return self->step;
}

void ks_sweep_tile_set_current(KsSweepTile *self, gboolean current) {
  ks_widget_set_class(GTK_WIDGET(self), "current", current);
  gtk_accessible_update_state(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_STATE_PRESSED, current, -1);
}

static GtkWidget *add_caption(GtkWidget *box, const char *text, const char *classes) {
  GtkWidget *label = ks_label_new(text, classes, 0);
  g_object_set(label, "xalign", 0.5, "max-width-chars", 1, NULL);
  gtk_box_append(GTK_BOX(box), label);
  return label;
}

KsSweepTile *ks_sweep_tile_new(KsSession *session, const KsSweepPlan *plan, gsize index) {
  KsSweepTile *self = g_object_new(KS_TYPE_SWEEP_TILE, "has-frame", FALSE, "hexpand", TRUE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "sweep-tile");
  self->session = g_object_ref(session);
  self->plan = ks_shared_ref(plan);
  self->plot = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 92, "content-height", 108,
                            "vexpand", TRUE, NULL);
  g_object_set_data_full(G_OBJECT(self->plot), "renderer", ks_plot_renderer_new(self->plot),
                         (GDestroyNotify)ks_plot_renderer_free);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->plot), draw, self, NULL);
  self->waiting = gtk_image_new_from_icon_name("content-loading-symbolic");
  gtk_widget_add_css_class(self->waiting, "dim-label");
  GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", self->plot, NULL);
  gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->waiting);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append(GTK_BOX(box), overlay);
  g_autofree char *value =
      plan->parameter ? ks_caption_value(plan->parameter, plan->values.at[index])
                      : g_strdup_printf("%" G_GUINT64_FORMAT, ks_sweep_plan_get_seed(plan, index));
  self->value = add_caption(box, value, "caption-heading");
  self->errors = add_caption(box, "", "caption");
  gtk_button_set_child(GTK_BUTTON(self), box);
  describe(self, "");
  KS_FOLLOW(session, "style-changed", redraw, self->plot);
  KS_FOLLOW(adw_style_manager_get_default(), "notify::dark", redraw, self->plot);
  KS_FOLLOW(ks_session_get_highlights(session), "selection-changed", redraw, self->plot);
  return self;
}

static void ks_sweep_tile_finalize(GObject *object) {
  KsSweepTile *self = KS_SWEEP_TILE(object);
  g_object_unref(self->session);
  ks_shared_unref(self->plan);
  ks_shared_unref(self->step);
  G_OBJECT_CLASS(ks_sweep_tile_parent_class)->finalize(object);
}

static void ks_sweep_tile_class_init(KsSweepTileClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_sweep_tile_finalize;
}

static void ks_sweep_tile_init(KsSweepTile *self) {}
