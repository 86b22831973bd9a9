/* Embedding only the selection, and stepping back. A level is a value of the option --rows. */
#include "app/desktop/actions.h"
#include "datasets/options/row-ranges.h"
#include "datasets/table/text.h"
#include "ui/model/selecting.h"
#include "ui/widgets/support.h"

#define FEWEST_TRAINING_ROWS 3

typedef enum { STEP_NONE, STEP_IN, STEP_BACK } Step;

typedef struct {
  KsPrepared *shown;
  GPtrArray *levels; /* The rows of the subsets that enclose the one shown, outermost first. */
  Step step;         /* The one being loaded. */
  char *step_rows;
  GtkWidget *bar, *label;
} Subsets;

static void free_subsets(gpointer data) {
  Subsets *subsets = data;
  ks_shared_unref(subsets->shown);
  g_ptr_array_unref(subsets->levels);
  g_free(subsets->step_rows);
  g_free(subsets);
}

static Subsets *get_subsets(gpointer window) {
  return g_object_get_data(window, "subsets");
}

GPtrArray *ks_window_swap_subsets(KsWindow *window, GPtrArray *levels) {
  GPtrArray *old = get_subsets(window)->levels;
  get_subsets(window)->levels = levels;
  return old;
}

static void take_step(KsWindow *window, Step step, const char *rows) {
  KsSession *session = ks_window_get_session(window);
  g_auto(KsDataOptions) options = {0};
  ks_data_options_copy(&options, ks_session_get_options(session));
  g_free(options.rows);
  options.rows = g_strdup(rows);
  get_subsets(window)->step = step;
  get_subsets(window)->step_rows = g_strdup(rows);
  ks_session_set_options(session, &options);
}

static void on_embed_selection(GSimpleAction *action, GVariant *unused, gpointer window) {
  KsSession *session = ks_window_get_session(window);
  const KsPrepared *prepared = ks_session_get_prepared(session);
  const KsSelection *selection = ks_attention_get_selection(ks_session_get_attention(session));
  gsize training = 0;
  for (gsize point = 0; point < prepared->problem->train->rows; point++)
    training += selection->flags[point];
  if (training < FEWEST_TRAINING_ROWS) {
    g_autofree char *message = g_strdup_printf(
        "Too few rows to embed: select at least %d training rows", FEWEST_TRAINING_ROWS);
    ks_window_toast(window, message);
    return;
  }
  g_autofree char *rows = ks_row_ranges_from_points(prepared, selection->flags);
  take_step(window, STEP_IN, rows);
}

static void on_step_back(GSimpleAction *action, GVariant *unused, gpointer window) {
  const GPtrArray *levels = get_subsets(window)->levels;
  take_step(window, STEP_BACK, levels->len ? levels->pdata[levels->len - 1] : NULL);
}

static void refresh(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  const KsSelection *selection = ks_attention_get_selection(ks_session_get_attention(session));
  const KsPrepared *prepared = ks_session_get_prepared(session);
  gboolean idle = !ks_session_is_loading(session), subset = prepared && prepared->options.rows;
  ks_action_enable(window, "embed-selection",
                   idle && selection && selection->size < selection->count);
  ks_action_enable(window, "step-back", idle && subset);
  gtk_revealer_set_reveal_child(GTK_REVEALER(get_subsets(window)->bar), subset);
  if (subset) {
    g_autofree char *part = ks_count_format(ks_problem_count_points(prepared->problem));
    g_autofree char *whole = ks_count_format(prepared->whole_points);
    g_autofree char *text = g_strdup_printf("Showing %s of %s rows", part, whole);
    gtk_label_set_text(GTK_LABEL(get_subsets(window)->label), text);
  }
}

/* The levels change only once new data shows, so a step that fails or is cancelled leaves them. */
static void arrive(Subsets *subsets, KsSession *session, const KsPrepared *from) {
  const KsPrepared *to = subsets->shown;
  GPtrArray *levels = subsets->levels;
  gboolean same_data = from && from->dataset == to->dataset;
  Step step =
      same_data && g_strcmp0(to->options.rows, subsets->step_rows) == 0 ? subsets->step : STEP_NONE;
  if (step == STEP_IN) {
    g_ptr_array_add(levels, g_strdup(from->options.rows));
    ks_attention_set_selection(ks_session_get_attention(session), NULL);
  } else if (step == STEP_BACK) {
    g_ptr_array_set_size(levels, MAX((int)levels->len - 1, 0));
    ks_session_select_take(session, ks_row_ranges_to_points(to, from->options.rows));
  } else if (!from || g_strcmp0(from->options.source, to->options.source) != 0 ||
             g_strcmp0(from->options.rows, to->options.rows) != 0) {
    g_ptr_array_set_size(levels, 0);
  }
}

static void on_load_changed(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  Subsets *subsets = get_subsets(window);
  if (!ks_session_is_loading(session)) {
    g_autoptr(KsPrepared) from = subsets->shown;
    subsets->shown = ks_shared_ref(ks_session_get_prepared(session));
    if (subsets->shown != from)
      arrive(subsets, session, from);
    subsets->step = STEP_NONE;
    g_clear_pointer(&subsets->step_rows, g_free);
  }
  refresh(window);
}

static GtkWidget *new_bar(GtkWidget *label) {
  GtkWidget *line = g_object_new(GTK_TYPE_BOX, "spacing", 12, "halign", GTK_ALIGN_CENTER, NULL);
  gtk_box_append(GTK_BOX(line), label);
  gtk_box_append(GTK_BOX(line),
                 g_object_new(GTK_TYPE_BUTTON, "label", "Step Back", "action-name", "win.step-back",
                              "tooltip-text", "Return to the Rows Shown Before", NULL));
  GtkWidget *band = g_object_new(ADW_TYPE_BIN, "child", line, NULL);
  gtk_widget_add_css_class(band, "subset-bar");
  return g_object_new(GTK_TYPE_REVEALER, "name", "subset-bar", "child", band, NULL);
}

void ks_subset_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "embed-selection", .activate = on_embed_selection},
      {.name = "step-back", .activate = on_step_back},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  Subsets *subsets = g_new0(Subsets, 1);
  subsets->levels = g_ptr_array_new_with_free_func(g_free);
  subsets->label = g_object_new(GTK_TYPE_LABEL, "name", "subset-count", NULL);
  subsets->bar = new_bar(subsets->label);
  g_object_set_data_full(G_OBJECT(window), "subsets", subsets, free_subsets);
  ks_window_add_bar(window, subsets->bar);
  KsSession *session = ks_window_get_session(window);
  KS_FOLLOW(session, "load-changed", on_load_changed, window);
  KS_FOLLOW(ks_session_get_attention(session), "selection-changed", refresh, window);
  on_load_changed(window);
}
