#include "ui/tools/experiment-view.h"

#include "ui/widgets/common/support.h"
#include "ui/widgets/panels/parameter-list.h"
#include "ui/widgets/plots/chart-view.h"
#include "ui/widgets/window/dock.h"
#include "ui/widgets/window/magnifier.h"

#define READING_LINES 4
#define STALE_OPACITY 0.5

typedef struct {
  KsSpec settings;
  guint64 seed;
  KsPrepared *prepared;
  KsEmbedding *embedding;
} Request;
KS_DEFINE_SHARED(Request)

struct _KsExperimentView {
  GtkBox parent_instance;
  KsSession *session;
  GSignalGroup *active; /* The active panel. */
  KsLane *lane;
  KsSpec settings;
  Request *request; /* NULL while it waits for the panel. */
  KsFindings *findings;
  gboolean busy;
  KsParameterList *controls;
  GtkWidget *summary;
  GtkWidget *progress, *results, *message, *reading, *export;
  GtkWidget *titles[KS_MAXIMUM_CHARTS], *charts[KS_MAXIMUM_CHARTS];
};

G_DEFINE_FINAL_TYPE(KsExperimentView, ks_experiment_view, GTK_TYPE_BOX)

static void clear_request(gpointer data) {
  Request *request = data;
  ks_shared_unref(request->prepared);
  ks_shared_unref(request->embedding);
}

static void publish(const KsFindings *findings, gpointer task) {
  ks_task_publish(task, findings);
}

static gboolean run(KsTask *task, gconstpointer data) {
  const Request *request = data;
  KsTrial trial = {ks_task_get_context(task), request->settings, request->seed, request->prepared,
                   request->embedding,        publish,           task};
  return ks_experiment_of(&request->settings)->run(&trial);
}

/* Shows findings, or else a message in their place. */
static void show_findings(KsExperimentView *self, const KsFindings *findings, const char *message) {
  KS_SHARED_SET(self->findings, findings);
  for (gsize i = 0; i < KS_MAXIMUM_CHARTS; i++) {
    KsChart *chart = findings && i < findings->count ? findings->charts[i] : NULL;
    gtk_widget_set_visible(gtk_widget_get_parent(self->charts[i]), chart != NULL);
    ks_chart_view_set_chart(self->charts[i], chart);
    if (chart) {
      gtk_label_set_text(GTK_LABEL(self->titles[i]), findings->titles[i]);
      ks_widget_set_accessible_name(self->charts[i], findings->titles[i]);
    }
  }
  const char *reading = findings ? findings->reading : NULL;
  g_object_set(self->reading, "label", reading ? reading : "", "tooltip-text", reading, NULL);
  g_object_set(self->message, "label", message ? message : "", "visible", message != NULL, NULL);
  gtk_widget_set_opacity(self->results, 1);
  g_object_set(self->export, "action-name", findings ? "win.export-experiment" : NULL, NULL);
  gtk_widget_set_sensitive(self->export, findings != NULL);
}

static void on_update(const KsUpdate *update, gpointer data) {
  KsExperimentView *self = data;
  const KsFindings *findings = update->result;
  if (!self->request)
    return;
  self->busy = update->busy;
  if (!update->busy)
    ks_parameter_list_note_result(self->controls);
  if (!update->busy || update->fraction >= 0)
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress),
                                  update->busy ? update->fraction : 0);
  if (update->error)
    show_findings(self, NULL, update->error->message);
  else if (findings)
    show_findings(self, findings, NULL);
}

/* The panel whose embedding the experiment needs, if it needs one. */
static KsPanel *find_panel(KsExperimentView *self) {
  const KsExperiment *experiment = ks_experiment_of(&self->settings);
  gboolean wanted = experiment->uses_embedding && experiment->uses_embedding(&self->settings);
  return wanted ? ks_session_get_active(self->session) : NULL;
}

static const KsEmbedding *find_embedding(KsPanel *panel, const KsPrepared *prepared) {
  const KsScoredEmbedding *scored = panel ? ks_panel_get_scored(panel) : NULL;
  return scored && scored->embedding->problem == prepared->problem && scored->embedding->finished
             ? scored->embedding
             : NULL;
}

static void wait_for_panel(KsExperimentView *self) {
  if (!self->request && self->busy)
    return;
  ks_lane_cancel(self->lane);
  KS_SHARED_SET(self->request, NULL);
  self->busy = TRUE;
  gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), 0);
  show_findings(self, NULL, "Waiting for the active panel to finish…");
}

static void submit(KsExperimentView *self, const Request *request) {
  const Request *last = self->request;
  gboolean same_data = last && last->prepared == request->prepared && last->seed == request->seed;
  if (same_data && last->embedding == request->embedding &&
      ks_spec_equal(&last->settings, &request->settings))
    return;
  if (!self->findings)
    show_findings(self, NULL, "Starting…");
  else if (!same_data)
    gtk_widget_set_opacity(self->results, STALE_OPACITY);
  KS_SHARED_SET(self->request, request);
  self->busy = TRUE;
  ks_lane_submit(self->lane, run, request, same_data ? KS_REPLACE_AFTER_RESULT : KS_REPLACE_NOW);
}

static void refresh(KsExperimentView *self) {
  if (!self->lane)
    return;
  const KsPrepared *prepared = ks_session_get_prepared(self->session);
  KsPanel *panel = find_panel(self);
  g_signal_group_set_target(self->active, panel);
  ks_parameter_list_show(self->controls, &self->settings, prepared->problem, NULL);
  g_autoptr(Request) request = ks_shared_new(sizeof *request, clear_request);
  *request =
      (Request){self->settings, prepared->split->options.seed,
                ks_experiment_of(&self->settings)->uses_data ? ks_shared_ref(prepared) : NULL,
                ks_shared_ref(find_embedding(panel, prepared))};
  if (panel && !request->embedding && !ks_panel_get_status(panel)->error)
    wait_for_panel(self);
  else
    submit(self, request);
}

static void on_changed(KsExperimentView *self, const KsSpec *settings) {
  self->settings = *settings;
  refresh(self);
}

static GtkWidget *new_controls(KsExperimentView *self) {
  GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8,
                             "margin-end", 8, NULL);
  self->controls = ks_parameter_list_new(KS_LIST_ALL);
  KS_FOLLOW(self->controls, "changed", on_changed, self);
  gtk_box_append(box, GTK_WIDGET(self->controls));
  self->summary = ks_label_new(self->settings.method->summary, "caption dim-label", 1);
  gtk_widget_set_tooltip_text(self->summary, self->settings.method->summary);
  ks_hide_when_magnified(self->summary);
  gtk_box_append(box, self->summary);
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "name", "experiment-controls", "child", box,
                      "hscrollbar-policy", GTK_POLICY_NEVER, "hexpand", FALSE, NULL);
}

static GtkWidget *new_results(KsExperimentView *self) {
  self->results = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 8, NULL);
  for (gsize i = 0; i < KS_MAXIMUM_CHARTS; i++) {
    GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    self->titles[i] = ks_label_new(NULL, "caption-heading", 0);
    self->charts[i] = ks_chart_view_new("Chart");
    gtk_widget_set_vexpand(self->charts[i], TRUE);
    gtk_box_append(column, self->titles[i]);
    gtk_box_append(column, self->charts[i]);
    gtk_box_append(GTK_BOX(self->results), GTK_WIDGET(column));
  }
  self->message = ks_label_new(NULL, NULL, 50);
  g_object_set(self->message, "name", "message", "margin-start", 48, "margin-end", 48, "justify",
               GTK_JUSTIFY_CENTER, "xalign", 0.5, NULL);
  GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", self->results, "hexpand", TRUE,
                                    "vexpand", TRUE, NULL);
  gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->message);
  return overlay;
}

static GtkWidget *new_footer(KsExperimentView *self) {
  self->reading = ks_label_new(NULL, NULL, 1);
  g_object_set(self->reading, "name", "reading", "lines", READING_LINES, "ellipsize",
               PANGO_ELLIPSIZE_END, "hexpand", TRUE, NULL);
  self->export =
      g_object_new(GTK_TYPE_BUTTON, "name", "export-experiment", "label", "Export…", "valign",
                   GTK_ALIGN_END, "tooltip-text", "Save the Charts, or Their Numbers as CSV", NULL);
  /* Around this label GTK 4.8 warns of a box's least height, and GTK 4.22 of a grid's. */
  if (gtk_get_minor_version() > 8) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    gtk_box_append(GTK_BOX(box), self->reading);
    gtk_box_append(GTK_BOX(box), self->export);
    return box;
  }
  GtkWidget *footer = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, NULL);
  gtk_grid_attach(GTK_GRID(footer), self->reading, 0, 0, 1, 1);
  gtk_grid_attach(GTK_GRID(footer), self->export, 1, 0, 1, 1);
  return footer;
}

/* With the whole window's height, the charts take its whole width too. */
static void arrange(GtkWidget *body) {
  GtkWidget *dock = gtk_widget_get_ancestor(body, KS_TYPE_DOCK);
  gboolean is_tall = dock && gtk_widget_get_vexpand(dock);
  gtk_orientable_set_orientation(GTK_ORIENTABLE(body),
                                 is_tall ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
  g_object_set(gtk_widget_get_first_child(body), "vscrollbar-policy",
               is_tall ? GTK_POLICY_NEVER : GTK_POLICY_AUTOMATIC, NULL);
  g_object_set(KS_EXPERIMENT_VIEW(gtk_widget_get_parent(body))->summary, "wrap", !is_tall,
               "ellipsize", is_tall ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, NULL);
}

static void follow_dock(GtkWidget *body) {
  GtkWidget *dock = gtk_widget_get_ancestor(body, KS_TYPE_DOCK);
  if (!dock || !gtk_widget_get_root(body))
    return;
  KS_FOLLOW(dock, "notify::vexpand", arrange, body);
  arrange(body);
}

GtkWidget *ks_experiment_view_new(KsSession *session, const KsSpec *settings) {
  KsExperimentView *self = g_object_new(KS_TYPE_EXPERIMENT_VIEW, "orientation",
                                        GTK_ORIENTATION_VERTICAL, "spacing", 2, NULL);
  self->session = g_object_ref(session);
  self->settings = *settings;
  self->lane = ks_lane_new(ks_session_get_runner(session), FALSE, on_update, self);
  self->active = g_signal_group_new(KS_TYPE_PANEL);
  g_signal_group_connect_object(self->active, "picture-changed", G_CALLBACK(refresh), self,
                                G_CONNECT_SWAPPED);
  g_signal_group_connect_object(self->active, "status-changed", G_CALLBACK(refresh), self,
                                G_CONNECT_SWAPPED);
  self->progress = gtk_progress_bar_new();
  gtk_widget_add_css_class(self->progress, "osd");
  ks_widget_set_accessible_name(self->progress, "Progress of the experiment");
  GtkBox *body = g_object_new(GTK_TYPE_BOX, "spacing", 8, "vexpand", TRUE, NULL);
  gtk_box_append(body, new_controls(self));
  gtk_box_append(body, new_results(self));
  g_signal_connect(body, "notify::root", G_CALLBACK(follow_dock), NULL);
  gtk_box_append(GTK_BOX(self), self->progress);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(body));
  gtk_box_append(GTK_BOX(self), new_footer(self));
  KS_FOLLOW(session, "data-changed", refresh, self);
  KS_FOLLOW(session, "active-changed", refresh, self);
  refresh(self);
  return GTK_WIDGET(self);
}

const KsFindings *ks_experiment_view_get_findings(KsExperimentView *self) {
  return self->findings;
}

const KsSpec *ks_experiment_view_get_settings(KsExperimentView *self) {
  return &self->settings;
}

gboolean ks_experiment_view_is_busy(KsExperimentView *self) {
  return self->busy;
}

GtkWidget *ks_experiment_view_get_control(KsExperimentView *self, const char *parameter) {
  return ks_parameter_list_get_row(self->controls, parameter);
}

static void ks_experiment_view_dispose(GObject *object) {
  KsExperimentView *self = KS_EXPERIMENT_VIEW(object);
  g_clear_pointer(&self->lane, ks_lane_close);
  g_clear_object(&self->active);
  g_clear_object(&self->session);
  KS_SHARED_SET(self->request, NULL);
  KS_SHARED_SET(self->findings, NULL);
  G_OBJECT_CLASS(ks_experiment_view_parent_class)->dispose(object);
}

static void ks_experiment_view_class_init(KsExperimentViewClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_experiment_view_dispose;
}

static void ks_experiment_view_init(KsExperimentView *self) {}
