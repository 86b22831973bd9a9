#include "ui/tools/explain.h"

#include "engine/core/fairness.h"
#include "ui/plot/captions.h"
#include "ui/plot/fit-charts.h"
#include "ui/plot/rich-text.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/plots/chart-view.h"
#include "ui/widgets/window/dock.h"

#define WIDTH KS_KERNEL_MAP_WIDTH
#define CHART_HEIGHT 136
#define LINE_CHARACTERS 30

typedef struct {
  GtkWidget *box, *heading, *picture, *caption;
} Section;

struct _KsExplainTool {
  AdwBin parent_instance;
  KsSession *session; /* The explanation keeps it alive. */
  KsExplanation *explanation;
  KsLoadings *shown_loadings;
  GtkWidget *summary, *objective, *symbols, *variant, *status;
  Section loadings, chart, kernel;
};

G_DEFINE_FINAL_TYPE(KsExplainTool, ks_explain_tool, ADW_TYPE_BIN)

const KsLoadings *ks_explain_tool_get_loadings(KsExplainTool *self) {
  return self->shown_loadings;
}

const KsKernelMap *ks_explain_tool_get_kernel(KsExplainTool *self) {
  return self->explanation ? ks_explanation_get_kernel(self->explanation) : NULL;
}

void ks_explain_tool_put_kernel_first(KsExplainTool *self) {
  gtk_box_reorder_child_after(GTK_BOX(gtk_widget_get_parent(self->status)), self->kernel.box, NULL);
}

/* Setting the same text would lay the window out again at every step of a fit. */
static void set_text(GtkWidget *label, const char *text) {
  gtk_widget_set_visible(label, text && *text);
  if (text && !g_str_equal(text, gtk_label_get_text(GTK_LABEL(label))))
    gtk_label_set_text(GTK_LABEL(label), text);
}

/* Without a caption it is hidden. */
static void show_section(const Section *section, const char *heading, const char *caption) {
  gtk_widget_set_visible(section->box, caption != NULL);
  set_text(section->heading, heading);
  set_text(section->caption, caption);
  gtk_widget_queue_draw(section->picture);
}

static void show_loadings(KsExplainTool *self, KsPanel *panel, const KsEmbedding *embedding) {
  g_clear_pointer(&self->shown_loadings, ks_shared_unref);
  if (embedding && embedding->loadings) {
    self->shown_loadings =
        ks_loadings_new(ks_panel_get_prepared(panel), embedding, ks_panel_get_plane(panel),
                        ks_panel_get_positions(panel)->orientation);
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self->loadings.picture),
                                        (int)ks_loadings_get_height(self->shown_loadings, WIDTH));
  }
  show_section(&self->loadings, "Loadings",
               self->shown_loadings ? ks_loadings_describe(self->shown_loadings) : NULL);
}

static const char *describe_objective(const KsEmbedding *embedding) {
  const KsDense *record = embedding->objective;
  if (embedding->preview)
    return "A quick preview from the last picture. The full fit follows.";
  if (record && ks_dense_row(record, record->rows - 1)[KS_OBJECTIVE_STAGE] !=
                    ks_dense_row(record, 0)[KS_OBJECTIVE_STAGE])
    return "The objective changes at each upright line, so compare values only within a stage.";
  return "";
}

static void show_chart(KsExplainTool *self, KsPanel *panel, const KsEmbedding *embedding) {
  const KsDense *spectrum = ks_explanation_get_spectrum(self->explanation);
  g_autoptr(KsChart) chart = NULL;
  if (spectrum) {
    chart = ks_chart_new_spectrum(embedding, spectrum, ks_panel_get_plane(panel)->axes);
    show_section(&self->chart, "Eigenvalues",
                 ks_spec_has_ordered_axes(&embedding->spec) || !embedding->spec.method->ordered_axes
                     ? "The axes on show are blue."
                     : "The picture is the plane of these axes that best parts the classes.");
  } else if (embedding && ks_spec_shows_steps(&embedding->spec)) {
    chart = ks_chart_new_objective(embedding);
    show_section(&self->chart, "Convergence", describe_objective(embedding));
  } else {
    show_section(&self->chart, NULL, NULL);
  }
  ks_chart_view_set_chart(self->chart.picture, chart);
}

static void show_kernel(KsExplainTool *self, const KsEmbedding *embedding) {
  const KsKernelMap *map = ks_explain_tool_get_kernel(self);
  g_autofree char *rows = map ? ks_kernel_map_describe(map) : NULL;
  g_autofree char *caption =
      map ? g_strjoin(" ", ks_spec_describe(&embedding->spec).kernel, rows, NULL) : NULL;
  show_section(&self->kernel, "Kernel matrix", caption);
}

static void refresh(KsExplainTool *self) {
  KsPanel *panel = ks_explanation_get_panel(self->explanation);
  const KsEmbedding *embedding = ks_explanation_get_embedding(self->explanation);
  const KsSpec *spec = panel ? ks_panel_get_spec(panel) : NULL;
  g_autofree char *method = spec ? ks_caption_title(spec) : g_strdup("a Panel");
  g_autofree char *title = g_strconcat("Explain ", method, NULL);
  ks_dock_retitle(GTK_WIDGET(self), title);
  set_text(self->summary, spec ? spec->method->summary : NULL);
  set_text(self->objective, spec ? ks_spec_describe(spec).objective : NULL);
  g_autofree char *symbols = spec && ks_spec_describe(spec).objective
                                 ? ks_objective_define_symbols(ks_spec_describe(spec).objective)
                                 : NULL;
  set_text(self->symbols, symbols);
  set_text(self->variant, spec ? ks_spec_describe(spec).form : NULL);
  set_text(self->status, !embedding          ? "The panel has no picture to explain yet."
                         : embedding->source ? "The file does not say how they were made."
                                             : NULL);
  show_loadings(self, panel, embedding);
  show_chart(self, panel, embedding);
  show_kernel(self, embedding);
}

static void draw_loadings(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer tool) {
  const KsLoadings *loadings = ks_explain_tool_get_loadings(tool);
  if (loadings)
    ks_loadings_draw(loadings, WIDTH, ks_is_dark(), cr);
}

static void draw_kernel(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer tool) {
  const KsKernelMap *map = ks_explain_tool_get_kernel(tool);
  if (map)
    ks_kernel_map_draw(map, ks_is_dark(), cr);
}

static gboolean describe_cell(KsExplainTool *self, int x, int y, gboolean keyboard,
                              GtkTooltip *tooltip) {
  const KsKernelMap *map = ks_explain_tool_get_kernel(self);
  g_autofree char *text = map && !keyboard ? ks_kernel_map_describe_cell(map, x, y) : NULL;
  gtk_tooltip_set_text(tooltip, text);
  return text != NULL;
}

static GtkWidget *new_canvas(KsExplainTool *self, const char *name, int height,
                             GtkDrawingAreaDrawFunc draw) {
  GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", WIDTH, "content-height",
                                 height, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, self, NULL);
  ks_widget_set_accessible_name(area, name);
  KS_FOLLOW(adw_style_manager_get_default(), "notify::dark", gtk_widget_queue_draw, area);
  return area;
}

static GtkWidget *add_label(GtkWidget *box, const char *name, const char *classes) {
  GtkWidget *label = ks_label_new(NULL, classes, LINE_CHARACTERS);
  gtk_widget_set_name(label, name);
  gtk_box_append(GTK_BOX(box), label);
  return label;
}

static Section add_section(GtkWidget *column, const char *name, GtkWidget *picture) {
  Section section = {gtk_box_new(GTK_ORIENTATION_VERTICAL, 4), .picture = picture};
  g_object_set(section.box, "name", name, "margin-top", 6, NULL);
  section.heading = add_label(section.box, "heading", "caption-heading");
  gtk_box_append(GTK_BOX(section.box), picture);
  section.caption = add_label(section.box, "caption", "caption dim-label");
  gtk_box_append(GTK_BOX(column), section.box);
  return section;
}

GtkWidget *ks_explain_tool_new(KsSession *session) {
  KsExplainTool *self = g_object_new(KS_TYPE_EXPLAIN_TOOL, NULL);
  self->session = session;
  self->explanation = ks_explanation_new(session);
  KS_FOLLOW(self->explanation, "changed", refresh, self);
  return GTK_WIDGET(self);
}

/* Only now is there a dock to give the title to. */
static void ks_explain_tool_root(GtkWidget *widget) {
  GTK_WIDGET_CLASS(ks_explain_tool_parent_class)->root(widget);
  refresh(KS_EXPLAIN_TOOL(widget));
}

static void ks_explain_tool_dispose(GObject *object) {
  KsExplainTool *self = KS_EXPLAIN_TOOL(object);
  g_clear_object(&self->explanation);
  g_clear_pointer(&self->shown_loadings, ks_shared_unref);
  G_OBJECT_CLASS(ks_explain_tool_parent_class)->dispose(object);
}

static void ks_explain_tool_class_init(KsExplainToolClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_explain_tool_dispose;
  GTK_WIDGET_CLASS(class)->root = ks_explain_tool_root;
}

static void ks_explain_tool_init(KsExplainTool *self) {
  GtkWidget *column =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4,
                   "margin-start", 12, "margin-end", 12, "margin-bottom", 10, NULL);
  self->summary = add_label(column, "summary", "caption");
  self->objective = add_label(column, "objective", "formula");
  self->symbols = add_label(column, "symbols", "caption dim-label");
  self->variant = add_label(column, "variant", "caption");
  self->status = add_label(column, "status", "caption dim-label");
  self->loadings = add_section(column, "loadings", new_canvas(self, "Loadings", 0, draw_loadings));
  self->chart = add_section(column, "progress", ks_chart_view_new("Eigenvalues or convergence"));
  gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self->chart.picture), CHART_HEIGHT);
  self->kernel = add_section(column, "kernel",
                             new_canvas(self, "Kernel matrix", KS_KERNEL_MAP_HEIGHT, draw_kernel));
  gtk_widget_set_has_tooltip(self->kernel.picture, TRUE);
  KS_FOLLOW(self->kernel.picture, "query-tooltip", describe_cell, self);
  adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                GTK_POLICY_NEVER, "child", column, NULL));
}
