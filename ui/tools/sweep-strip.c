#include "ui/tools/sweep-strip.h"

#include "datasets/options/option-list.h"
#include "ui/plot/captions.h"
#include "ui/tools/parameter-menu.h"
#include "ui/tools/sweep-tile.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/window/dock.h"

/* A sweep waits this long, so that a moving slider has the cores to itself. */
#define DELAY_MILLISECONDS 200

struct _KsSweepStrip {
  GtkBox parent_instance;
  KsSession *session;
  KsLane *lane;
  guint delay;
  KsParameterMenu *menu;
  GtkWidget *note, *row;
  KsSweepPlan *plan;
  KsSweepTile *tiles[KS_MAXIMUM_VALUES];
  KsPanel *panel;     /* The one that the plan is for. */
  KsPrepared *latest; /* The plan's data, or the same under another of its seeds. */
};

G_DEFINE_FINAL_TYPE(KsSweepStrip, ks_sweep_strip, GTK_TYPE_BOX)

static gboolean is_current(KsSweepStrip *self, gsize index) {
  KsSpec spec = ks_sweep_plan_get_spec(self->plan, index);
  return ks_specs_agree(&spec, ks_panel_get_spec(self->panel), NULL) &&
         ks_sweep_plan_get_seed(self->plan, index) == self->latest->split->options.seed;
}

static void mark_current(KsSweepStrip *self) {
  for (gsize i = 0; i < self->plan->values.count; i++)
    ks_sweep_tile_set_current(self->tiles[i], is_current(self, i));
}

static void on_tile_clicked(KsSweepStrip *self, KsSweepTile *tile) {
  gsize index = 0;
  while (self->tiles[index] != tile)
    index++;
  const KsSweepStep *step = ks_sweep_tile_get_step(tile);
  KsPanelState state = ks_panel_state_new(ks_sweep_plan_get_spec(self->plan, index), NULL);
  if (step && step->scored) {
    memcpy(state.plane.axes, step->axes, sizeof state.plane.axes);
    state.orientation = step->positions->orientation;
    ks_panel_adopt(self->panel, &state, step->scored);
  } else if (self->plan->parameter) {
    ks_panel_set_spec(self->panel, &state.spec, KS_FIT_FRESH);
  } else if (!is_current(self, index) || ks_session_is_loading(self->session)) {
    g_auto(KsDataOptions) options = {0};
    ks_data_options_copy(&options, &self->latest->split->options);
    options.seed = ks_sweep_plan_get_seed(self->plan, index);
    ks_session_set_options(self->session, &options);
  }
}

static void on_update(const KsUpdate *update, gpointer data) {
  KsSweepStrip *self = data;
  const KsSweep *sweep = update->result;
  for (gsize i = 0; sweep && i < self->plan->values.count; i++)
    ks_sweep_tile_set_step(self->tiles[i], sweep->steps[i]);
}

static void submit(gpointer data) {
  KsSweepStrip *self = data;
  self->delay = 0;
  ks_lane_sweep(self->lane, self->plan);
}

static void explain(KsSweepStrip *self) {
  if (!self->panel) {
    gtk_label_set_text(GTK_LABEL(self->note), "Coordinates from a file have no settings to sweep.");
    return;
  }
  const KsProblem *problem = self->latest->problem;
  g_autoptr(GString) text = g_string_new(
      self->plan->parameter ? "Click a plot to use its value."
                            : "Click a plot to use its seed and split in every panel.");
  if (problem->labels->kind != KS_LABELS_NONE)
    g_string_append_printf(text, "\nFigures are %s %s.",
                           problem->test->rows ? "training and held\u2011out" : "training",
                           problem->labels->kind == KS_LABELS_NUMBER ? "RMSE" : "error");
  gtk_label_set_text(GTK_LABEL(self->note), text->str);
}

static void retitle(KsSweepStrip *self) {
  g_autofree char *method = self->plan ? ks_caption_title(&self->plan->spec) : NULL;
  g_autofree char *title = g_strjoin(" ", "Sweep", method, NULL);
  ks_dock_retitle(GTK_WIDGET(self), title);
}

static void restart(KsSweepStrip *self) {
  ks_lane_cancel(self->lane);
  g_clear_handle_id(&self->delay, g_source_remove);
  ks_box_clear(GTK_BOX(self->row));
  g_clear_pointer(&self->plan, ks_shared_unref);
  g_set_object(&self->panel, ks_parameter_menu_get_panel(self->menu));
  KS_SHARED_SET(self->latest, ks_session_get_prepared(self->session));
  if (self->panel) {
    KsPanelState state = ks_panel_get_state(self->panel);
    self->plan = ks_sweep_plan_new(self->latest, &state, ks_parameter_menu_get_chosen(self->menu),
                                   ks_panel_get_positions(self->panel));
    for (gsize i = 0; i < self->plan->values.count; i++) {
      self->tiles[i] = ks_sweep_tile_new(self->session, self->plan, i);
      KS_FOLLOW(self->tiles[i], "clicked", on_tile_clicked, self);
      gtk_box_append(GTK_BOX(self->row), GTK_WIDGET(self->tiles[i]));
    }
    mark_current(self);
    self->delay = g_timeout_add_once(DELAY_MILLISECONDS, submit, self);
  }
  explain(self);
  retitle(self);
}

static gboolean differ_only_in_seed(const KsDataOptions *a, const KsDataOptions *b) {
  for (const KsOption *option = ks_option_list(); option->name; option++) {
    g_autofree char *first = ks_option_get(option, a);
    g_autofree char *second = ks_option_get(option, b);
    if ((g_strcmp0(first, second) != 0) != (option->type == KS_OPTION_SEED))
      return FALSE;
  }
  return g_strcmp0(a->source, b->source) == 0;
}

/* Keeps the strip if the new data is one of its seeds, and turns the panel to match that tile. */
static gboolean follow_seed(KsSweepStrip *self, const KsPrepared *prepared) {
  guint64 index = prepared->split->options.seed - self->plan->first_seed;
  if (self->plan->parameter || index >= self->plan->values.count ||
      !differ_only_in_seed(&prepared->split->options, &self->latest->split->options))
    return FALSE;
  KS_SHARED_SET(self->latest, prepared);
  const KsSweepStep *step = ks_sweep_tile_get_step(self->tiles[index]);
  if (step && step->positions) {
    KsPanelState state = ks_panel_get_state(self->panel);
    state.plane = ks_first_plane;
    memcpy(state.plane.axes, step->axes, sizeof state.plane.axes);
    state.orientation = step->positions->orientation;
    ks_panel_set_state(self->panel, &state);
  }
  return TRUE;
}

static void on_changed(KsSweepStrip *self) {
  const KsPrepared *prepared = ks_session_get_prepared(self->session);
  if (self->plan && self->panel == ks_parameter_menu_get_panel(self->menu) &&
      self->plan->parameter == ks_parameter_menu_get_chosen(self->menu) &&
      ks_specs_agree(&self->plan->spec, ks_panel_get_spec(self->panel), self->plan->parameter) &&
      ks_feature_choices_equal(self->plan->features, ks_panel_get_state(self->panel).features) &&
      (prepared == self->latest || follow_seed(self, prepared)))
    mark_current(self);
  else
    restart(self);
}

GtkWidget *ks_sweep_strip_new(KsSession *session) {
  KsSweepStrip *self = g_object_new(KS_TYPE_SWEEP_STRIP, "spacing", 8, "margin-start", 12,
                                    "margin-end", 6, "margin-bottom", 6, NULL);
  self->session = g_object_ref(session);
  self->lane = ks_lane_new(ks_session_get_runner(session), TRUE, on_update, self);
  self->menu = ks_parameter_menu_new(session, KS_OFFER_ALL, "What to Sweep");
  self->note = ks_label_new(NULL, "caption dim-label", 1);
  GtkWidget *side = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 8, "width-request", 140, "hexpand", FALSE, NULL);
  gtk_box_append(GTK_BOX(side), GTK_WIDGET(self->menu));
  gtk_box_append(GTK_BOX(side), self->note);
  gtk_box_append(GTK_BOX(self), side);
  self->row = g_object_new(GTK_TYPE_BOX, "spacing", 4, "homogeneous", TRUE, NULL);
  gtk_box_append(GTK_BOX(self),
                 g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->row, "hexpand", TRUE,
                              "vscrollbar-policy", GTK_POLICY_NEVER, NULL));
  KS_FOLLOW(self->menu, "chosen", restart, self);
  KS_FOLLOW(self->menu, "changed", on_changed, self);
  KS_FOLLOW(self, "map", retitle, self);
  restart(self);
  return GTK_WIDGET(self);
}

static void ks_sweep_strip_dispose(GObject *object) {
  KsSweepStrip *self = KS_SWEEP_STRIP(object);
  g_clear_handle_id(&self->delay, g_source_remove);
  g_clear_pointer(&self->lane, ks_lane_close);
  g_clear_pointer(&self->plan, ks_shared_unref);
  g_clear_pointer(&self->latest, ks_shared_unref);
  g_clear_object(&self->panel);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(ks_sweep_strip_parent_class)->dispose(object);
}

static void ks_sweep_strip_class_init(KsSweepStripClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_sweep_strip_dispose;
}

static void ks_sweep_strip_init(KsSweepStrip *self) {}
