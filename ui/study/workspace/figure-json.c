#include "ui/study/workspace/figure-json.h"

#include "datasets/table/reporting.h"

#define MOST_COLOURS 200
#define MOST_REPEATS 1000

void ks_figure_style_write(const KsFigureStyle *style, JsonObject *view) {
  if (ks_figure_styles_equal(style, &(KsFigureStyle){0}))
    return;
  JsonObject *object = ks_json_add_object(view, "figure");
  KsFigureStyle copy = *style;
  for (int size = 0; size < KS_FIGURE_SIZES; size++)
    if (*ks_figure_style_locate(&copy, size) > 0)
      ks_json_set_number(object, ks_figure_sizes[size].name, *ks_figure_style_locate(&copy, size));
  json_object_set_boolean_member(object, "letters", style->letters);
  json_object_set_boolean_member(object, "ticks", style->ticks);
  json_object_set_boolean_member(object, "heading", !style->omits_heading);
  json_object_set_boolean_member(object, "scores", !style->omits_scores);
  json_object_set_string_member(object, "palette", ks_palette_names[style->palette]);
  if (style->repeats)
    json_object_set_int_member(object, "repeats", style->repeats);
  if (style->title)
    json_object_set_string_member(object, "title", style->title);
  g_autoptr(GVariant) list = ks_figure_style_list_colours(style);
  JsonObject *colours = style->colours ? ks_json_add_object(object, "colours") : NULL;
  for (gsize i = 0; colours && i < g_variant_n_children(list); i++) {
    const char *name = NULL;
    KsColour colour = 0;
    g_variant_get_child(list, i, "{&su}", &name, &colour);
    g_autofree char *text = g_strdup_printf("#%06x", colour);
    json_object_set_string_member(colours, name, text);
  }
}

static gboolean read_colours(JsonObject *object, KsFigureStyle *style, GError **error) {
  JsonObject *colours = NULL;
  if (!ks_json_read_object(object, "colours", &colours, error))
    return FALSE;
  g_autoptr(GList) names = colours ? json_object_get_members(colours) : NULL;
  if (g_list_length(names) > MOST_COLOURS)
    return ks_data_fail(error, KS_ERROR_DATA, "“colours” has more than the limit of %d classes",
                        MOST_COLOURS);
  for (const GList *name = names; name; name = name->next) {
    g_autofree char *text = ks_json_get_text(json_object_get_member(colours, name->data));
    if (!text || !g_regex_match_simple("^#[[:xdigit:]]{6}$", text, G_REGEX_RAW, 0) ||
        !g_utf8_validate(name->data, -1, NULL))
      return ks_data_fail(error, KS_ERROR_DATA,
                          "each of “colours” must be written as in \"#0072b2\"");
    ks_figure_style_set_colour(style, name->data, (KsColour)g_ascii_strtoull(text + 1, NULL, 16));
  }
  return TRUE;
}

static gboolean read_palette(JsonObject *object, KsFigureStyle *style, GError **error) {
  g_autofree char *name = g_strdup(ks_palette_names[0]);
  if (!ks_json_read_text(object, "palette", &name, error))
    return FALSE;
  for (KsPalette palette = 0; ks_palette_names[palette]; palette++) {
    style->palette = palette;
    if (g_str_equal(name, ks_palette_names[palette]))
      return TRUE;
  }
  g_autofree char *names = g_strjoinv(", ", (GStrv)ks_palette_names);
  return ks_data_fail(error, KS_ERROR_DATA, "“palette” must be one of %s", names);
}

gboolean ks_figure_style_read(JsonObject *view, KsFigureStyle *style, GError **error) {
  JsonObject *object = NULL;
  if (!ks_json_read_object(view, "figure", &object, error))
    return FALSE;
  if (!object)
    return TRUE;
  for (int size = 0; size < KS_FIGURE_SIZES; size++) {
    KsRange allowed = ks_figure_sizes[size].allowed;
    if (!ks_json_read_number(object, ks_figure_sizes[size].name,
                             (KsJsonRange){allowed.minimum, allowed.maximum, FALSE},
                             ks_figure_style_locate(style, size), error))
      return FALSE;
  }
  g_autofree char *title = NULL;
  gboolean heading = TRUE, scores = TRUE;
  double repeats = 0;
  if (!ks_json_check_keys(
          object,
          "width height dpi font-size letters ticks heading scores palette repeats title colours",
          error) ||
      !ks_json_read_flag(object, "letters", &style->letters, error) ||
      !ks_json_read_flag(object, "ticks", &style->ticks, error) ||
      !ks_json_read_flag(object, "heading", &heading, error) ||
      !ks_json_read_flag(object, "scores", &scores, error) ||
      !ks_json_read_number(object, "repeats", (KsJsonRange){2, MOST_REPEATS, TRUE}, &repeats,
                           error) ||
      !ks_json_read_text(object, "title", &title, error))
    return FALSE;
  style->omits_heading = !heading;
  style->omits_scores = !scores;
  style->repeats = (guint)repeats;
  style->title = g_intern_string(title);
  return read_palette(object, style, error) && read_colours(object, style, error);
}
