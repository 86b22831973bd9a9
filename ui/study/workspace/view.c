#include "ui/study/workspace/view.h"

#include "datasets/options/row-ranges.h"
#include "ui/plot/colour-by.h"
#include "ui/study/workspace/version-1.h"

static void clear_view(gpointer data) {
  KsView *view = data;
  ks_data_options_clear(&view->options);
  g_free(view->column);
  g_free(view->filter);
  g_ptr_array_unref(view->hidden);
  g_free(view->selection);
  g_string_chunk_free(view->strings);
}

KsView *ks_view_new(void) {
  KsView *view = ks_shared_new(sizeof *view, clear_view);
  *view = (KsView){
      .version = KS_VIEW_VERSION,
      .maximised = -1,
      .appearance = KS_APPEARANCE_DEFAULT,
      .hidden = g_ptr_array_new_with_free_func(g_free),
      .strings = g_string_chunk_new(256),
  };
  return view;
}

gsize ks_view_get_first_specs(const KsView *view, const KsShape *shape,
                              KsSpec specs[KS_FIRST_VIEW_PANELS]) {
  return view->version == 1 ? ks_version_1_first_view(shape, specs) : ks_first_view(shape, specs);
}

void ks_view_set_panels(KsView *view, const KsPanelState *panels, gsize count) {
  g_assert(count <= KS_MAXIMUM_PANELS);
  for (gsize i = 0; i < count; i++) {
    view->panels[i] = panels[i];
    if (panels[i].file)
      view->panels[i].file = g_string_chunk_insert(view->strings, panels[i].file);
  }
  if (count != view->panel_count) {
    view->active = 0;
    view->maximised = -1;
  }
  view->panel_count = count;
}

void ks_view_set_selection(KsView *view, const KsPrepared *prepared, const KsSelection *selection) {
  g_free(view->selection);
  view->selection = selection ? ks_split_format_rows(prepared->split, selection->flags) : NULL;
}

KsSelection *ks_view_get_selection(const KsView *view, const KsPrepared *prepared) {
  guint8 *flags = view->selection ? ks_split_parse_rows(prepared->split, view->selection) : NULL;
  return flags ? ks_selection_new_take(flags, ks_problem_count_points(prepared->problem)) : NULL;
}

void ks_view_set_appearance(KsView *view, const KsPrepared *prepared, KsAppearance appearance) {
  g_free(view->column);
  view->column = ks_appearance_get_name(appearance, prepared);
  view->appearance = appearance;
  view->appearance.column = 0;
}

KsAppearance ks_view_get_appearance(const KsView *view, const KsPrepared *prepared) {
  return ks_appearance_find_name(view->appearance, view->column, prepared);
}

void ks_view_set_hidden(KsView *view, const KsColouring *colouring, const guint8 *hidden) {
  g_ptr_array_set_size(view->hidden, 0);
  for (gsize group = 0; group < colouring->group_count; group++)
    if (hidden[group] && ks_colouring_get_entry(colouring, group))
      g_ptr_array_add(view->hidden, g_strdup(ks_colouring_get_entry(colouring, group)));
}

guint8 *ks_view_get_hidden(const KsView *view, const KsColouring *colouring) {
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < view->hidden->len; i++)
    g_hash_table_add(names, view->hidden->pdata[i]);
  guint8 *hidden = g_new(guint8, colouring->group_count);
  for (gsize group = 0; group < colouring->group_count; group++) {
    const char *entry = ks_colouring_get_entry(colouring, group);
    hidden[group] = entry && g_hash_table_contains(names, entry);
  }
  return hidden;
}

gboolean ks_panel_state_fits_alike(const KsPanelState *a, const KsPanelState *b) {
  return ks_spec_equal(&a->spec, &b->spec) && g_strcmp0(a->file, b->file) == 0 &&
         ks_feature_choices_equal(a->features, b->features);
}

gboolean ks_view_fits_alike(const KsView *a, const KsView *b) {
  gboolean alike = a->panel_count == b->panel_count && a->added == b->added &&
                   ks_data_options_equal(&a->options, &b->options);
  for (gsize i = 0; alike && i < a->panel_count; i++)
    alike = ks_panel_state_fits_alike(&a->panels[i], &b->panels[i]);
  return alike;
}

static gboolean are_framed_alike(const KsPanelState *a, const KsPanelState *b) {
  KsOrientation p = a->orientation, q = b->orientation;
  return ks_planes_equal(&a->plane, &b->plane) && a->facets == b->facets && a->shows == b->shows &&
         a->title == b->title && p.xx == q.xx && p.xy == q.xy && p.yx == q.yx && p.yy == q.yy &&
         a->viewport.zoom == b->viewport.zoom && a->viewport.x == b->viewport.x &&
         a->viewport.y == b->viewport.y;
}

static gboolean are_drawn_alike(const KsAppearance *a, const KsAppearance *b) {
  return a->colour_by == b->colour_by && a->pair[0] == b->pair[0] && a->pair[1] == b->pair[1] &&
         a->point_size == b->point_size && a->opacity == b->opacity &&
         a->class_names == b->class_names && a->thumbnails == b->thumbnails &&
         ks_figure_styles_equal(&a->figure, &b->figure) && a->contours == b->contours &&
         a->point_names == b->point_names;
}

gboolean ks_view_looks_alike(const KsView *a, const KsView *b) {
  gboolean alike = ks_view_fits_alike(a, b) && a->maximised == b->maximised &&
                   are_drawn_alike(&a->appearance, &b->appearance) &&
                   g_strcmp0(a->column, b->column) == 0 && a->hidden->len == b->hidden->len &&
                   g_strcmp0(a->selection, b->selection) == 0 &&
                   g_strcmp0(a->filter, b->filter) == 0;
  for (gsize i = 0; alike && i < a->panel_count; i++)
    alike = are_framed_alike(&a->panels[i], &b->panels[i]) &&
            ks_own_colours_equal(a->panels[i].colours, b->panels[i].colours);
  for (guint i = 0; alike && i < a->hidden->len; i++)
    alike = g_str_equal(a->hidden->pdata[i], b->hidden->pdata[i]);
  return alike;
}
