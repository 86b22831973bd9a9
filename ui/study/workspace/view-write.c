#include "datasets/catalogue/catalogue.h"
#include "datasets/edits/edits-json.h"
#include "datasets/options/option-list.h"
#include "datasets/table/reporting.h"
#include "ui/study/workspace/figure-json.h"
#include "ui/study/workspace/paths.h"
#include "ui/study/workspace/stored-spec.h"
#include "ui/study/workspace/view-json.h"

#include <math.h>

static gboolean set_path(JsonObject *object, const char *key, const char *path, const char *folder,
                         GError **error) {
  g_autofree char *relative = ks_path_make_relative(path, folder);
  g_autofree char *text = g_filename_to_utf8(relative, -1, NULL, NULL, NULL);
  if (!text) {
    g_autofree char *name = g_filename_display_name(path);
    return ks_data_fail(error, KS_ERROR_DATA, "The path “%s” is not valid text: rename it", name);
  }
  g_autofree char *distinct = g_strconcat(ks_catalogue_find(text) ? "./" : "", text, NULL);
  json_object_set_string_member(object, key, distinct);
  return TRUE;
}

static gboolean write_data(JsonObject *object, const KsDataOptions *options, const char *folder,
                           GError **error) {
  if (ks_catalogue_find(options->source))
    json_object_set_string_member(object, "data", options->source);
  else if (!set_path(object, "data", options->source, folder, error))
    return FALSE;
  JsonObject *given = ks_json_add_object(object, "options");
  for (const KsOption *option = ks_option_list(); option->name; option++) {
    g_autofree char *text = ks_option_get(option, options);
    if (!text)
      continue;
    if (option->type == KS_OPTION_LIST)
      ks_json_set_strings(given, option->name,
                          *(const char *const **)ks_option_locate(option, options));
    else if (option->type != KS_OPTION_PATH)
      json_object_set_string_member(given, option->name, text);
    else if (!set_path(given, option->name, text, folder, error))
      return FALSE;
  }
  return TRUE;
}

static void write_framing(JsonObject *object, const KsPanelState *panel) {
  if (panel->plane.axes[0] != 0 || panel->plane.axes[1] != 1) {
    JsonArray *axes = ks_json_add_array(object, "axes");
    json_array_add_int_element(axes, (gint64)panel->plane.axes[0] + 1);
    json_array_add_int_element(axes, (gint64)panel->plane.axes[1] + 1);
  }
  JsonArray *basis = panel->plane.count ? ks_json_add_array(object, "plane") : NULL;
  for (int side = 0; basis && side < (panel->plane.has_depth ? 3 : 2); side++) {
    JsonArray *weights = json_array_new();
    json_array_add_array_element(basis, weights);
    for (gsize k = 0; k < panel->plane.count; k++)
      json_array_add_element(weights, ks_json_new_number(panel->plane.basis[side][k]));
  }
  KsOrientation turn = panel->orientation;
  double degrees = atan2(turn.yx, turn.xx) * 180 / G_PI;
  if (degrees != 0)
    ks_json_set_number(object, "turn", degrees);
  if (turn.xx * turn.yy < turn.xy * turn.yx)
    json_object_set_boolean_member(object, "mirror", TRUE);
  if (panel->viewport.zoom != 1)
    ks_json_set_number(object, "zoom", panel->viewport.zoom);
  if (panel->viewport.x != 0 || panel->viewport.y != 0) {
    JsonArray *centre = ks_json_add_array(object, "centre");
    json_array_add_element(centre, ks_json_new_number(panel->viewport.x));
    json_array_add_element(centre, ks_json_new_number(panel->viewport.y));
  }
}

static gboolean write_panels(JsonObject *object, const KsView *view, const char *folder,
                             GError **error) {
  JsonArray *panels = ks_json_add_array(object, "panels");
  for (gsize i = 0; i < view->panel_count; i++) {
    const KsPanelState *state = &view->panels[i];
    JsonObject *panel = ks_json_add_element(panels);
    g_autofree char *method = ks_stored_spec_format(&state->spec);
    if (!state->file)
      json_object_set_string_member(panel, "method", method);
    else if (!set_path(panel, "coordinates", state->file, folder, error))
      return FALSE;
    KsFeatureChoice features = state->features;
    if (features.file && !set_path(panel, "features", features.file, folder, error))
      return FALSE;
    if (features.columns)
      json_object_set_string_member(panel, "columns", features.columns);
    if (features.scale)
      json_object_set_string_member(panel, "scale", ks_scale_get_name(features.scale));
    if (state->colours.is_set)
      json_object_set_string_member(panel, "colour-by",
                                    ks_colour_by_names[state->colours.colour_by]);
    if (state->colours.name)
      json_object_set_string_member(panel, "column", state->colours.name);
    if (state->facets)
      json_object_set_string_member(panel, "facets", state->facets);
    if (state->shows)
      json_object_set_string_member(panel, "show", ks_shows_names[state->shows]);
    if (state->title)
      json_object_set_string_member(panel, "title", state->title);
    write_framing(panel, state);
  }
  json_object_set_int_member(object, "active", (gint64)view->active + 1);
  if (view->maximised >= 0)
    json_object_set_int_member(object, "maximised", view->maximised + 1);
  return TRUE;
}

static void write_appearance(JsonObject *object, const KsView *view) {
  const KsAppearance *appearance = &view->appearance;
  json_object_set_string_member(object, "colour-by", ks_colour_by_names[appearance->colour_by]);
  if (view->column)
    json_object_set_string_member(object, "column", view->column);
  JsonArray *pair = appearance->colour_by == KS_COLOUR_BY_DISAGREEMENT
                        ? ks_json_add_array(object, "between")
                        : NULL;
  for (int k = 0; pair && k < 2; k++)
    json_array_add_int_element(pair, appearance->pair[k] + 1);
  ks_json_set_number(object, "point-size", appearance->point_size);
  ks_json_set_number(object, "opacity", appearance->opacity);
  json_object_set_boolean_member(object, "class-names", appearance->class_names);
  json_object_set_boolean_member(object, "thumbnails", appearance->thumbnails);
  json_object_set_boolean_member(object, "contours", appearance->contours);
  json_object_set_boolean_member(object, "point-names", appearance->point_names);
}

JsonObject *ks_view_write(const KsView *view, const char *folder, GError **error) {
  g_autoptr(JsonObject) object = json_object_new();
  if (!write_data(object, &view->options, folder, error) ||
      !write_panels(object, view, folder, error) ||
      (view->added && !set_path(object, "added", view->added, folder, error)))
    return NULL;
  write_appearance(ks_json_add_object(object, "appearance"), view);
  ks_figure_style_write(&view->appearance.figure, object);
  JsonArray *hidden = view->hidden->len ? ks_json_add_array(object, "hidden") : NULL;
  for (guint i = 0; i < view->hidden->len; i++)
    json_array_add_string_element(hidden, view->hidden->pdata[i]);
  if (view->selection)
    json_object_set_string_member(object, "selection", view->selection);
  if (view->filter)
    json_object_set_string_member(object, "filter", view->filter);
  if (view->options.edits && view->options.edits->columns->len)
    ks_edits_write(view->options.edits, ks_json_add_array(object, "columns"));
  return g_steal_pointer(&object);
}
