#include "datasets/catalogue/catalogue.h"
#include "datasets/edits/edits-json.h"
#include "datasets/options/option-list.h"
#include "datasets/options/row-ranges.h"
#include "datasets/table/reporting.h"
#include "engine/core/imported-coordinates.h"
#include "ui/study/workspace/figure-json.h"
#include "ui/study/workspace/stored-spec.h"
#include "ui/study/workspace/view-json.h"

#include <math.h>
#include <string.h>

#define LONGEST_SETTING 1000000

const char *const ks_colour_by_names[] = {"label",      "column",       "split",   "error",
                                          "distortion", "disagreement", "feature", NULL};

/* The result is absolute, so nothing later takes it for a data set's name or an address. */
static gboolean resolve(char **path, const char *key, const char *folder, GError **error) {
  if (!folder)
    return ks_data_fail(error, KS_ERROR_DATA, "“%s” cannot name a file here", key);
  if (!**path || strstr(*path, "://"))
    return ks_data_fail(error, KS_ERROR_DATA, "“%s” must be the path of a file on this computer",
                        key);
  g_autofree char *text = g_steal_pointer(path);
  g_autofree char *name = g_filename_from_utf8(text, -1, NULL, NULL, error);
  *path = name ? g_canonicalize_filename(name, folder) : NULL;
  return *path != NULL;
}

/* Settings are split into pieces, which take many times their size. */
static gboolean check_length(const char *text, const char *key, GError **error) {
  return strlen(text) <= LONGEST_SETTING ||
         ks_data_fail(error, KS_ERROR_DATA, "“%s” is longer than the limit of 1 MB", key);
}

static gboolean read_method(const char *text, int version, KsSpec *spec, GError **error) {
  return check_length(text, "method", error) && ks_stored_spec_parse(text, version, spec, error);
}

static gboolean read_option(JsonObject *object, const char *key, const char *folder,
                            KsDataOptions *options, GError **error) {
  const KsOption *option = ks_option_find(key);
  if (!option)
    return ks_data_fail(error, KS_ERROR_DATA, "there is no option “%.60s”", key);
  /* In an array, names may hold commas. */
  if (option->type == KS_OPTION_LIST &&
      JSON_NODE_HOLDS_ARRAY(json_object_get_member(object, key))) {
    g_auto(GStrv) names = NULL;
    if (!ks_json_read_strings(object, key, &names, error))
      return FALSE;
    *(GStrv *)ks_option_locate(option, options) =
        names[0] || option->may_be_empty ? g_steal_pointer(&names) : NULL;
    return TRUE;
  }
  g_autofree char *text = NULL;
  return ks_json_read_text(object, key, &text, error) &&
         (option->type == KS_OPTION_ROWS || check_length(text, key, error)) &&
         (option->type != KS_OPTION_PATH || resolve(&text, key, folder, error)) &&
         ks_option_set(option, options, text, error);
}

static gboolean read_data(JsonObject *object, const char *folder, KsDataOptions *options,
                          GError **error) {
  JsonObject *given = NULL;
  options->source = g_strdup(KS_DEFAULT_DATASET);
  if (!ks_json_read_text(object, "data", &options->source, error) ||
      !(ks_catalogue_find(options->source) || resolve(&options->source, "data", folder, error)) ||
      !ks_json_read_object(object, "options", &given, error))
    return FALSE;
  g_autoptr(GList) keys = given ? json_object_get_members(given) : NULL;
  for (const GList *key = keys; key; key = key->next)
    if (!read_option(given, key->data, folder, options, error))
      return FALSE;
  return !options->test_file || options->holdout == 0 ||
         ks_data_fail(error, KS_ERROR_DATA, "“holdout” and “test” cannot both be given");
}

static KsOrientation make_orientation(double degrees, gboolean mirror) {
  double cosine = cos(degrees * G_PI / 180), sine = sin(degrees * G_PI / 180);
  if (fmod(degrees, 90) == 0) {
    cosine = round(cosine);
    sine = round(sine);
  }
  double sign = mirror ? -1 : 1;
  return (KsOrientation){cosine, -sign * sine, sine, sign * cosine};
}

static gboolean read_direction(JsonNode *node, int side, KsPlane *plane) {
  JsonArray *weights = JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
  guint count = weights ? json_array_get_length(weights) : 0;
  if (count < 3 || count > KS_PLANE_AXES || (side > 0 && count != plane->count))
    return FALSE;
  plane->count = count;
  double unit[KS_PLANE_AXES] = {0};
  for (guint k = 0; k < count; k++) {
    JsonNode *weight = json_array_get_element(weights, k);
    GType type = json_node_get_value_type(weight);
    if (type != G_TYPE_DOUBLE && type != G_TYPE_INT64)
      return FALSE;
    plane->basis[side][k] = unit[k] = json_node_get_double(weight);
  }
  double length = ks_direction_orthonormalise(unit, plane, side);
  /* What was saved comes back to the last digit. */
  if (fabs(length - 1) + fabs(ks_direction_dot(plane->basis[side], plane->basis[side]) - 1) > 1e-9)
    memcpy(plane->basis[side], unit, sizeof unit);
  return isfinite(length) && length > 1e-6;
}

static gboolean read_plane(JsonObject *object, KsPlane *plane, GError **error) {
  JsonArray *basis = NULL;
  if (!ks_json_read_array(object, "plane", &basis, error))
    return FALSE;
  guint sides = basis ? json_array_get_length(basis) : 0;
  gboolean valid = !basis || sides == 2 || sides == 3;
  for (guint side = 0; valid && side < sides; side++)
    valid = read_direction(json_array_get_element(basis, side), (int)side, plane);
  plane->has_depth = sides == 3;
  return valid || ks_data_fail(error, KS_ERROR_DATA,
                               "“plane” must list two or three different directions, each as the "
                               "same number of weights, from 3 to %d",
                               KS_PLANE_AXES);
}

static gboolean read_name(JsonObject *object, const char *key, const char **name, GError **error) {
  g_autofree char *text = NULL;
  if (!ks_json_read_text(object, key, &text, error) || (text && !check_length(text, key, error)))
    return FALSE;
  *name = g_intern_string(text);
  return TRUE;
}

static gboolean read_shows(JsonObject *object, KsShows *shows, GError **error) {
  const char *name = NULL;
  if (!read_name(object, "show", &name, error))
    return FALSE;
  for (*shows = 0; ks_shows_names[*shows]; ++*shows)
    if (!name || g_str_equal(name, ks_shows_names[*shows]))
      return TRUE;
  g_autofree char *names = g_strjoinv(", ", (GStrv)ks_shows_names);
  return ks_data_fail(error, KS_ERROR_DATA, "“show” must be one of %s", names);
}

static gboolean read_framing(JsonObject *object, KsPanelState *panel, GError **error) {
  double axes[2] = {1, 2}, centre[2] = {0, 0}, turn = 0;
  gboolean mirror = FALSE;
  if (!ks_json_read_pair(object, "axes", (KsJsonRange){1, G_MAXINT32, TRUE}, axes, error) ||
      !ks_json_read_number(object, "turn", (KsJsonRange){-360, 360, FALSE}, &turn, error) ||
      !ks_json_read_flag(object, "mirror", &mirror, error) ||
      !ks_json_read_number(object, "zoom", (KsJsonRange){1, 1000, FALSE}, &panel->viewport.zoom,
                           error) ||
      !ks_json_read_pair(object, "centre", (KsJsonRange){-1e6, 1e6, FALSE}, centre, error))
    return FALSE;
  panel->plane.axes[0] = (gsize)axes[0] - 1;
  panel->plane.axes[1] = (gsize)axes[1] - 1;
  panel->orientation = make_orientation(turn, mirror);
  panel->viewport.x = centre[0];
  panel->viewport.y = centre[1];
  return read_shows(object, &panel->shows, error) && read_plane(object, &panel->plane, error) &&
         read_name(object, "facets", &panel->facets, error) &&
         read_name(object, "title", &panel->title, error);
}

/* Leaves `path` as it was if the key is absent. */
static gboolean read_path(JsonObject *object, const char *key, const char *folder,
                          const char **path, GError **error) {
  g_autofree char *text = NULL;
  if (!ks_json_read_text(object, key, &text, error) ||
      (text && !resolve(&text, key, folder, error)))
    return FALSE;
  *path = text ? g_intern_string(text) : *path;
  return TRUE;
}

static gboolean read_features(JsonObject *object, const char *folder, KsFeatureChoice *choice,
                              GError **error) {
  g_autofree char *columns = NULL, *scale = NULL;
  KsDataOptions options = {0};
  if (!read_path(object, "features", folder, &choice->file, error) ||
      !ks_json_read_text(object, "columns", &columns, error) ||
      (columns && !check_length(columns, "columns", error)) ||
      !ks_json_read_text(object, "scale", &scale, error) ||
      !ks_option_set(ks_option_find("scale"), &options, scale, error))
    return FALSE;
  choice->columns = g_intern_string(columns);
  choice->scale = options.scale;
  return TRUE;
}

/* `colour-by` and `column`, of which the second implies the first. */
static gboolean read_colour_by(JsonObject *object, KsColourBy *colour_by, char **column,
                               GError **error) {
  g_autofree char *colour = NULL;
  if (!ks_json_read_text(object, "colour-by", &colour, error) ||
      !ks_json_read_text(object, "column", column, error))
    return FALSE;
  const char *wanted = colour ? colour : *column ? "column" : "label";
  for (int i = 0; ks_colour_by_names[i]; i++) {
    *colour_by = i;
    if (g_str_equal(wanted, ks_colour_by_names[i]))
      return TRUE;
  }
  g_autofree char *names = g_strjoinv(", ", (GStrv)ks_colour_by_names);
  return ks_data_fail(error, KS_ERROR_DATA, "“colour-by” must be one of %s", names);
}

static gboolean read_own_colours(JsonObject *object, KsOwnColours *colours, GError **error) {
  g_autofree char *column = NULL;
  if (!read_colour_by(object, &colours->colour_by, &column, error))
    return FALSE;
  colours->is_set = column || json_object_has_member(object, "colour-by");
  colours->name = g_intern_string(column);
  return colours->colour_by != KS_COLOUR_BY_DISAGREEMENT ||
         ks_data_fail(error, KS_ERROR_DATA, "one panel alone cannot be coloured by disagreement");
}

static gboolean read_panel(JsonNode *node, const char *folder, KsView *view, GError **error) {
  KsPanelState *panel = &view->panels[view->panel_count++];
  *panel = ks_panel_state_new(ks_spec_new(&ks_method_imported), NULL);
  g_autofree char *method = ks_json_get_text(node);
  g_autofree char *file = NULL;
  if (method)
    return read_method(method, view->version, &panel->spec, error);
  if (!JSON_NODE_HOLDS_OBJECT(node))
    return ks_data_fail(error, KS_ERROR_DATA, "it must be a method, such as \"pca\", or an object");
  JsonObject *object = json_node_get_object(node);
  if (!ks_json_check_keys(object,
                          "method coordinates features columns scale colour-by column axes plane "
                          "turn mirror zoom centre facets title show",
                          error) ||
      !read_own_colours(object, &panel->colours, error) ||
      !read_features(object, folder, &panel->features, error) ||
      !ks_json_read_text(object, "method", &method, error) ||
      !ks_json_read_text(object, "coordinates", &file, error) ||
      !read_framing(object, panel, error))
    return FALSE;
  if (!method == !file)
    return ks_data_fail(error, KS_ERROR_DATA, "it needs either “method” or “coordinates”");
  if (method)
    return read_method(method, view->version, &panel->spec, error);
  if (!resolve(&file, "coordinates", folder, error))
    return FALSE;
  panel->file = g_string_chunk_insert(view->strings, file);
  return TRUE;
}

static gboolean read_panels(JsonObject *object, const char *folder, KsView *view, GError **error) {
  JsonArray *panels = NULL;
  if (!ks_json_read_array(object, "panels", &panels, error))
    return FALSE;
  guint count = panels ? json_array_get_length(panels) : 0;
  if (count > KS_MAXIMUM_PANELS)
    return ks_data_fail(error, KS_ERROR_DATA, "it has %u panels, and there is room for %d", count,
                        KS_MAXIMUM_PANELS);
  for (guint i = 0; i < count; i++) {
    if (!read_panel(json_array_get_element(panels, i), folder, view, error)) {
      g_prefix_error(error, "panel %u: ", i + 1);
      return FALSE;
    }
  }
  KsJsonRange numbers = {1, MAX(count, 1), TRUE};
  double active = 1, maximised = 0;
  if (!ks_json_read_number(object, "active", numbers, &active, error) ||
      !ks_json_read_number(object, "maximised", numbers, &maximised, error))
    return FALSE;
  view->maximised = (gssize)maximised - 1;
  view->active = (gsize)(maximised > 0 ? maximised : active) - 1;
  return TRUE;
}

static gboolean read_appearance(JsonObject *parent, KsView *view, GError **error) {
  JsonObject *object = NULL;
  KsAppearance *appearance = &view->appearance;
  double pair[2] = {1, 2};
  if (!ks_json_read_object(parent, "appearance", &object, error))
    return FALSE;
  if (!object)
    return TRUE;
  if (!ks_json_check_keys(
          object,
          "colour-by column between point-size opacity class-names thumbnails contours point-names",
          error) ||
      !read_colour_by(object, &appearance->colour_by, &view->column, error) ||
      !ks_json_read_pair(object, "between", (KsJsonRange){1, KS_MAXIMUM_PANELS, TRUE}, pair,
                         error) ||
      !ks_json_read_number(object, "point-size", (KsJsonRange){0.1, 10, FALSE},
                           &appearance->point_size, error) ||
      !ks_json_read_number(object, "opacity", (KsJsonRange){0.01, 1, FALSE}, &appearance->opacity,
                           error) ||
      !ks_json_read_flag(object, "class-names", &appearance->class_names, error) ||
      !ks_json_read_flag(object, "contours", &appearance->contours, error) ||
      !ks_json_read_flag(object, "point-names", &appearance->point_names, error) ||
      !ks_json_read_flag(object, "thumbnails", &appearance->thumbnails, error))
    return FALSE;
  appearance->pair[0] = (guint)pair[0] - 1;
  appearance->pair[1] = (guint)pair[1] - 1;
  return TRUE;
}

static gboolean read_edits(JsonObject *object, KsView *view, GError **error) {
  JsonArray *columns = NULL;
  return ks_json_read_array(object, "columns", &columns, error) &&
         (!columns || (view->options.edits = ks_edits_read(columns, error)));
}

static gboolean read_hidden(JsonObject *object, KsView *view, GError **error) {
  g_auto(GStrv) names = NULL;
  if (!ks_json_read_strings(object, "hidden", &names, error))
    return FALSE;
  for (char **name = names; name && *name; name++)
    g_ptr_array_add(view->hidden, g_strdup(*name));
  return TRUE;
}

static gboolean read_selection(JsonObject *object, KsView *view, GError **error) {
  return ks_json_read_text(object, "selection", &view->selection, error) &&
         (!view->selection || ks_row_ranges_parse(view->selection, NULL, 0) ||
          ks_data_fail(error, KS_ERROR_DATA, "“selection” must list rows from 1, as in \"1-5,9\""));
}

KsView *ks_view_read(JsonObject *object, KsViewFile file, GError **error) {
  g_autoptr(KsView) view = ks_view_new();
  view->version = file.version;
  g_autoptr(GError) cause = NULL;
  if (ks_json_check_keys(object,
                         "data options panels active maximised appearance hidden filter selection "
                         "added columns figure",
                         &cause) &&
      read_data(object, file.folder, &view->options, &cause) &&
      read_panels(object, file.folder, view, &cause) && read_appearance(object, view, &cause) &&
      ks_figure_style_read(object, &view->appearance.figure, &cause) &&
      read_hidden(object, view, &cause) && read_edits(object, view, &cause) &&
      ks_json_read_text(object, "filter", &view->filter, &cause) &&
      read_path(object, "added", file.folder, &view->added, &cause) &&
      read_selection(object, view, &cause))
    return g_steal_pointer(&view);
  /* A bad method in a file is bad data, not bad usage. */
  ks_data_fail(error, KS_ERROR_DATA, "%s", cause->message);
  return NULL;
}

/* Reading a pipe or a device might never end. */
static gboolean check_present(const char *path, const char *name, const char *kind,
                              GError **error) {
  if (!path || g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
    return TRUE;
  g_autofree char *shown = g_filename_display_name(path);
  return ks_data_fail(error, KS_ERROR_DATA,
                      "“%s” needs “%s”, but there is no such file. A %s holds no data, so "
                      "move or copy the two together.",
                      name, shown, kind);
}

static gboolean check_if_present(const char *path, const char *name, const char *kind,
                                 GError **error) {
  return !path || !g_file_test(path, G_FILE_TEST_EXISTS) || check_present(path, name, kind, error);
}

gboolean ks_view_check_files(const KsView *view, const char *name, const char *kind,
                             GError **error) {
  const KsDataOptions *options = &view->options;
  gboolean present =
      (ks_catalogue_find(options->source) || check_present(options->source, name, kind, error)) &&
      check_present(options->labels_file, name, kind, error) &&
      check_present(options->test_file, name, kind, error);
  /* Any other missing file costs only its own panel or rows, which say so. */
  for (gsize i = 0; present && i < view->panel_count; i++)
    present = check_if_present(view->panels[i].file, name, kind, error) &&
              check_if_present(view->panels[i].features.file, name, kind, error);
  return present && check_if_present(view->added, name, kind, error);
}
