#include "ui/widgets/panels/slider.h"

#include "ui/plot/captions.h"
#include "ui/study/playback.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/window/magnifier.h"

#include <math.h>

/* Keys and the wheel have no release, so a rest this long stands for one. */
#define REST_MILLISECONDS 300
/* A row with less for its scale does without its buttons. */
#define COMFORTABLE_SCALE 72
/* The characters that a long title keeps in the narrowest row. */
#define SHORTEST_TITLE 8

struct _KsSlider {
  KsSheddingBox parent_instance;
  GtkWidget *title, *scale, *entry, *reset, *play;
  const KsParameter *parameter;
  KsRange range;
  double value;
  gboolean showing, pressed, moving, edited;
  guint rest_timer;
  guint playing; /* The tick callback, or 0. */
  KsPlayback playback;
};

G_DEFINE_FINAL_TYPE(KsSlider, ks_slider, KS_TYPE_SHEDDING_BOX)

static void show_text(KsSlider *self) {
  g_autofree char *text = ks_caption_value(self->parameter, self->value);
  if (g_strcmp0(text, gtk_editable_get_text(GTK_EDITABLE(self->entry))) != 0)
    gtk_editable_set_text(GTK_EDITABLE(self->entry), text);
  self->edited = FALSE;
  gtk_widget_remove_css_class(self->entry, "error");
  ks_widget_set_tooltip(self->entry, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->scale), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                 text, -1);
}

static void show_position(KsSlider *self, double position) {
  self->showing = TRUE;
  gtk_range_set_value(GTK_RANGE(self->scale), position);
  self->showing = FALSE;
}

static void show_play_button(KsSlider *self) {
  g_autofree char *name =
      g_strdup_printf(self->playing ? "Stop %s" : "Play %s", self->parameter->title);
  ks_widget_describe(self->play, name);
  gtk_button_set_icon_name(GTK_BUTTON(self->play), self->playing ? "media-playback-stop-symbolic"
                                                                 : "media-playback-start-symbolic");
  ks_widget_set_class(self->play, "accent", self->playing != 0);
  ks_widget_set_class(self->play, "optional", !self->playing);
}

/* Leaves the settling to the caller. */
static void halt(KsSlider *self) {
  if (!self->playing)
    return;
  gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->playing);
  self->playing = 0;
  show_play_button(self);
}

static void settle(KsSlider *self, double value) {
  halt(self);
  g_clear_handle_id(&self->rest_timer, g_source_remove);
  self->moving = FALSE;
  g_signal_emit_by_name(self, "moved", value, TRUE);
}

static gboolean on_rest(gpointer data) {
  KsSlider *self = data;
  self->rest_timer = 0;
  settle(self, self->value);
  return G_SOURCE_REMOVE;
}

static void await_rest(KsSlider *self, guint milliseconds) {
  g_clear_handle_id(&self->rest_timer, g_source_remove);
  if (self->moving && !self->pressed)
    self->rest_timer = g_timeout_add(milliseconds, on_rest, self);
}

static void preview(KsSlider *self, double position) {
  double value = ks_parameter_value_at(self->parameter, self->range, position);
  if (value == self->value)
    return;
  self->value = value;
  self->moving = self->playback.awaiting = TRUE;
  show_text(self);
  g_signal_emit_by_name(self, "moved", value, FALSE);
}

static void on_dragged(KsSlider *self) {
  if (self->showing)
    return;
  halt(self);
  preview(self, gtk_range_get_value(GTK_RANGE(self->scale)));
  await_rest(self, REST_MILLISECONDS);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer unused) {
  KsSlider *self = KS_SLIDER(widget);
  double step = ks_playback_advance(&self->playback, gdk_frame_clock_get_frame_time(clock));
  if (step > 0) {
    show_position(self, self->playback.position);
    preview(self, self->playback.position);
    ks_playback_count_lead(&self->playback, step);
  }
  return G_SOURCE_CONTINUE;
}

void ks_slider_note_result(KsSlider *self) {
  ks_playback_note_result(&self->playback);
}

void ks_slider_stop(KsSlider *self) {
  if (self->playing && self->moving)
    settle(self, self->value);
  halt(self);
}

/* A slider that leaves the screen in mid-drag never hears of the release. */
static void on_unmap(KsSlider *self) {
  self->pressed = FALSE;
  if (self->moving)
    settle(self, self->value);
  halt(self);
}

static void on_play(KsSlider *self) {
  if (self->playing) {
    ks_slider_stop(self);
    return;
  }
  g_clear_handle_id(&self->rest_timer, g_source_remove);
  self->playback = ks_playback_start(gtk_range_get_value(GTK_RANGE(self->scale)));
  self->playing = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
  show_play_button(self);
}

/* GtkScale claims its gestures and has no signal for a release, so watch the raw events. */
static gboolean on_event(KsSlider *self, gpointer unused, GtkEventController *controller) {
  GdkEventType type = gdk_event_get_event_type(gtk_event_controller_get_current_event(controller));
  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN) {
    self->pressed = TRUE;
    halt(self);
  } else if (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL ||
             type == GDK_GRAB_BROKEN) {
    self->pressed = FALSE;
    await_rest(self, 0);
  }
  return GDK_EVENT_PROPAGATE;
}

static void on_edited(KsSlider *self) {
  self->edited = TRUE;
}

static void on_typed(KsSlider *self) {
  if (!self->edited)
    return;
  g_autofree char *typed = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry)));
  g_strdelimit(g_strstrip(typed), ",", '.');
  /* The entry shows percentages, so a bare 82 is one; 0.82 can only be meant as the fraction. */
  gboolean bare_percentage =
      self->parameter->percent && !g_str_has_suffix(typed, "%") && g_ascii_strtod(typed, NULL) >= 1;
  g_autofree char *text = g_strconcat(typed, bare_percentage ? "%" : "", NULL);
  g_autoptr(GError) error = NULL;
  double value;
  KsParameter titled = *self->parameter;
  titled.name = titled.title;
  if (!ks_parameter_parse(&titled, text, &value, &error)) {
    gtk_widget_add_css_class(self->entry, "error");
    gtk_widget_set_tooltip_text(self->entry, error->message);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.toast", "s", error->message);
    return;
  }
  self->edited = FALSE;
  settle(self, value);
}

static void on_entry_left(KsSlider *self) {
  on_typed(self);
  show_text(self);
}

static void on_reset(KsSlider *self) {
  self->edited = FALSE;
  settle(self, NAN);
}

static void fit_entry(GtkWidget *entry) {
  int characters = ks_is_magnified(entry) ? 5 : 7;
  g_object_set(entry, "width-chars", characters, "max-width-chars", characters, NULL);
}

KsSlider *ks_slider_new(const KsParameter *parameter, KsRange range) {
  KsSlider *self = g_object_new(KS_TYPE_SLIDER, "name", parameter->name, NULL);
  self->parameter = parameter;
  self->range = range;
  ks_follow_magnifier(self->entry, G_CALLBACK(fit_entry));
  gtk_label_set_text(GTK_LABEL(self->title), parameter->title);
  gtk_label_set_width_chars(GTK_LABEL(self->title),
                            (int)MIN(g_utf8_strlen(parameter->title, -1), SHORTEST_TITLE));
  gtk_widget_set_tooltip_text(self->title, parameter->help);
  gtk_widget_set_tooltip_text(self->scale, parameter->help);
  gtk_widget_set_sensitive(self->scale, range.maximum > range.minimum);
  gtk_widget_set_sensitive(self->play, range.maximum > range.minimum);
  show_play_button(self);
  ks_widget_set_accessible_name(self->scale, parameter->title);
  ks_widget_set_accessible_name(self->entry, parameter->title);
  g_autofree char *reset = g_strdup_printf("Reset %s", parameter->title);
  ks_widget_describe(self->reset, reset);
  if (parameter->type == KS_PARAMETER_INTEGER && range.maximum > range.minimum)
    gtk_range_set_increments(GTK_RANGE(self->scale), MAX(0.01, 1 / (range.maximum - range.minimum)),
                             0.2);
  return self;
}

void ks_slider_show(KsSlider *self, double value, gboolean changed) {
  gtk_widget_set_sensitive(self->reset, changed);
  /* Something else, such as an undo, has set the value and started its fit. */
  if (self->playing && self->moving && value != self->value) {
    halt(self);
    self->moving = FALSE;
  }
  /* The hand on the slider, or in the entry, knows better. */
  if (self->moving || self->edited || self->playing)
    return;
  self->value = value;
  show_position(self, ks_parameter_position_of(self->parameter, self->range, value));
  show_text(self);
}

GtkWidget *ks_slider_get_title(KsSlider *self) {
  return self->title;
}

static void ks_slider_dispose(GObject *object) {
  KsSlider *self = KS_SLIDER(object);
  g_clear_handle_id(&self->rest_timer, g_source_remove);
  self->edited = FALSE;
  G_OBJECT_CLASS(ks_slider_parent_class)->dispose(object);
}

static void ks_slider_class_init(KsSliderClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ks_slider_dispose;
  KS_SHEDDING_BOX_CLASS(class)->orientation = GTK_ORIENTATION_HORIZONTAL;
  KS_SHEDDING_BOX_CLASS(class)->comfort = COMFORTABLE_SCALE;
  g_signal_new("moved", KS_TYPE_SLIDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
               G_TYPE_DOUBLE, G_TYPE_BOOLEAN);
  gtk_widget_class_set_template_from_resource(widget_class, KS_RESOURCE("slider.ui"));
  gtk_widget_class_bind_template_child(widget_class, KsSlider, title);
  gtk_widget_class_bind_template_child(widget_class, KsSlider, scale);
  gtk_widget_class_bind_template_child(widget_class, KsSlider, entry);
  gtk_widget_class_bind_template_child(widget_class, KsSlider, reset);
  gtk_widget_class_bind_template_child(widget_class, KsSlider, play);
  gtk_widget_class_bind_template_callback(widget_class, on_event);
  gtk_widget_class_bind_template_callback(widget_class, on_dragged);
  gtk_widget_class_bind_template_callback(widget_class, on_typed);
  gtk_widget_class_bind_template_callback(widget_class, on_entry_left);
  gtk_widget_class_bind_template_callback(widget_class, on_reset);
  gtk_widget_class_bind_template_callback(widget_class, on_play);
  gtk_widget_class_bind_template_callback(widget_class, on_unmap);
  gtk_widget_class_bind_template_callback(widget_class, ks_slider_stop);
}

static void ks_slider_init(KsSlider *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  KS_FOLLOW(self->entry, "changed", on_edited, self);
}
