#include "ui/study/revision.h"

static char *get_name(const KsPrepared *prepared, gsize point) {
  const KsColumn *names = ks_dataset_find_role(prepared->split->dataset, KS_ROLE_NAME);
  return names ? ks_dataset_format_cell(prepared->split->dataset, names,
                                        prepared->split->source_rows[point])
               : NULL;
}

gssize *ks_revision_match(const KsPrepared *from, const KsPrepared *to) {
  if (!from || !from->split->options.table || !to->split->options.table ||
      g_strcmp0(from->split->options.source, to->split->options.source) != 0 ||
      from->split->options.table == to->split->options.table)
    return NULL;
  g_autoptr(GHashTable) points = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (gsize point = 0; point < ks_problem_count_points(from->problem); point++) {
    char *name = get_name(from, point);
    if (name)
      g_hash_table_insert(points, name, GSIZE_TO_POINTER(point + 1));
  }
  gsize count = ks_problem_count_points(to->problem);
  gssize *matches = g_new(gssize, count);
  for (gsize point = 0; point < count; point++) {
    g_autofree char *name = get_name(to, point);
    matches[point] = name ? (gssize)GPOINTER_TO_SIZE(g_hash_table_lookup(points, name)) - 1 : -1;
  }
  return matches;
}

static void clear_positions(gpointer data) {
  g_free(((KsPositions *)data)->points);
}

KsPositions *ks_revision_carry_positions(const KsPositions *positions, const gssize *matches,
                                         gsize count) {
  if (!positions)
    return NULL;
  KsPoint centre = {0, 0};
  float kept = 0;
  for (gsize i = 0; i < count; i++)
    if (matches[i] >= 0) {
      kept++;
      centre.x += (positions->points[matches[i]].x - centre.x) / kept;
      centre.y += (positions->points[matches[i]].y - centre.y) / kept;
    }
  KsPositions *carried = ks_shared_new(sizeof *carried, clear_positions);
  *carried = *positions;
  carried->count = count;
  carried->points = g_new(KsPoint, count);
  for (gsize i = 0; i < count; i++)
    carried->points[i] = matches[i] >= 0 ? positions->points[matches[i]] : centre;
  return carried;
}

KsSelection *ks_revision_carry_selection(const KsSelection *selection, const gssize *matches,
                                         gsize count) {
  guint8 *flags = g_new(guint8, count);
  for (gsize i = 0; i < count; i++)
    flags[i] = matches[i] >= 0 && ks_selection_has(selection, matches[i]);
  return ks_selection_new_take(flags, count);
}
