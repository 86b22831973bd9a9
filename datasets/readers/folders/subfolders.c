#include "datasets/readers/folders/subfolders.h"

#include "datasets/checks/split.h"
#include "datasets/readers/folders/members.h"
#include "datasets/table/build.h"
#include "datasets/table/text.h"

/* What is left of a row's path, as the levels above the classes are passed. */
typedef struct {
  char *const *rest;
  const char *part;
} Place;

static const char *get_folder(const Place *place) {
  return place->rest[1] ? place->rest[0] : NULL;
}

/* Passes a folder that is the only one at its level. Beside loose files it is a class, unless it
 * has subfolders of its own. */
static gboolean pass_shared_folder(Place *places, gsize rows) {
  const char *shared = NULL;
  gboolean has_loose_files = FALSE, has_subfolders = FALSE;
  for (gsize row = 0; row < rows; row++) {
    const char *folder = get_folder(&places[row]);
    if (folder && shared && !g_str_equal(folder, shared))
      return FALSE;
    shared = folder ? folder : shared;
    has_loose_files |= !folder;
    has_subfolders |= folder && places[row].rest[2];
  }
  if (!shared || (has_loose_files && !has_subfolders))
    return FALSE;
  for (gsize row = 0; row < rows; row++)
    places[row].rest += get_folder(&places[row]) != NULL;
  return TRUE;
}

/* Passes a level whose folders all name parts, so that "train" beside "car" stays a class. */
static void pass_parts(Place *places, gsize rows) {
  for (gsize row = 0; row < rows; row++)
    if (get_folder(&places[row]) && !ks_part_from_name(get_folder(&places[row])))
      return;
  for (Place *place = places; place < places + rows; place++) {
    place->part = get_folder(place);
    /* Unpacking often doubles a folder, as in train/train. */
    while (place->part && g_strcmp0(get_folder(place), place->part) == 0)
      place->rest++;
  }
}

/* Adds a column unless all its cells are NULL. */
static KsColumn *add_column(KsDataset *dataset, const char *name, KsRole role, const char **cells) {
  g_auto(KsLevels) levels = {0};
  g_autofree gint32 *codes = g_new(gint32, dataset->rows);
  for (gsize row = 0; row < dataset->rows; row++)
    codes[row] = cells[row] ? ks_levels_add(&levels, cells[row]) : -1;
  if (!levels.names)
    return NULL;
  KsColumn *column = ks_dataset_add_column(dataset, name, role);
  column->codes = g_steal_pointer(&codes);
  column->levels = ks_levels_steal(&levels);
  return column;
}

void ks_dataset_label_by_folder(KsDataset *dataset, const GPtrArray *members) {
  gsize rows = members->len;
  g_autofree Place *places = g_new0(Place, rows);
  g_autofree const char **cells = g_new0(const char *, rows);
  for (gsize row = 0; row < rows; row++) {
    const KsMember *member = members->pdata[row];
    places[row].rest = member->parts;
    cells[row] = member->parts[member->depth];
  }
  add_column(dataset, "file", KS_ROLE_NAME, cells);

  while (pass_shared_folder(places, rows))
    continue;
  pass_parts(places, rows);
  while (pass_shared_folder(places, rows))
    continue;

  for (gsize row = 0; row < rows; row++)
    cells[row] = get_folder(&places[row]);
  if (add_column(dataset, "class", KS_ROLE_LABEL, cells))
    dataset->label_reason = "from the names of the subfolders";
  else
    ks_notes_add(dataset->notes,
                 "There are no subfolders for classes, so the rows have no labels.");

  for (gsize row = 0; row < rows; row++)
    cells[row] = places[row].part;
  add_column(dataset, "part", KS_ROLE_EXTRA, cells);
}
