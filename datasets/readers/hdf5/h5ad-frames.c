#include "datasets/readers/hdf5/h5ad-frames.h"

#include "datasets/table/size-limits.h"

#include <math.h>

typedef struct {
  KsHdf5File *file;
  KsHandle table;
  const char *path;
  gsize rows;
} Frame;

static KsColumn *read_categories(Frame frame, KsHdf5Field codes, KsHandle categories,
                                 const char *name, GError **error) {
  KsHdf5Field names = {frame.file, categories, NULL, codes.path};
  g_auto(KsHandle) inner = ks_hdf5_is_group(categories)
                               ? ks_hdf5_open(frame.file, categories, "values")
                               : H5I_INVALID_HID;
  names.data = inner > 0 ? inner : categories;
  gssize count = CLAMP(ks_hdf5_field_count(names), 0, KS_MAXIMUM_ROWS);
  g_autoptr(KsColumn) column = ks_hdf5_read_column(names, name, count, error);
  g_autofree double *numbers = column ? ks_hdf5_read_numbers(codes, frame.rows, error) : NULL;
  if (!numbers)
    return NULL;
  ks_column_spell_numbers(column, count);
  g_autofree gint32 *levels = column->codes;
  column->codes = g_new(gint32, frame.rows + 1);
  column->categorical = TRUE;
  for (gsize row = 0; row < frame.rows; row++) {
    if (numbers[row] >= (double)count) {
      ks_hdf5_fail(frame.file, codes.path, "is damaged: a code has no category", error);
      return NULL;
    }
    column->codes[row] = numbers[row] >= 0 ? levels[(gsize)numbers[row]] : -1;
  }
  return g_steal_pointer(&column);
}

static KsColumn *read_masked(Frame frame, KsHdf5Field values, KsHandle mask, const char *name,
                             GError **error) {
  g_autoptr(KsColumn) column = ks_hdf5_read_column(values, name, frame.rows, error);
  g_autofree double *flags =
      column ? ks_hdf5_read_numbers((KsHdf5Field){frame.file, mask, NULL, values.path}, frame.rows,
                                    error)
             : NULL;
  if (!flags)
    return NULL;
  if (column->cells)
    ks_column_spell_numbers(column, frame.rows);
  for (gsize row = 0; row < frame.rows; row++)
    if (flags[row] != 0 && column->codes)
      column->codes[row] = -1;
    else if (flags[row] != 0)
      column->numbers[row] = NAN;
  return g_steal_pointer(&column);
}

static KsColumn *read_group(Frame frame, KsHdf5Field group, const char *name, GError **error) {
  g_auto(KsHandle) categories = ks_hdf5_open(frame.file, group.data, "categories");
  g_auto(KsHandle) mask =
      categories > 0 ? H5I_INVALID_HID : ks_hdf5_open(frame.file, group.data, "mask");
  if (categories < 0 && mask < 0)
    return NULL;
  g_auto(KsHandle) values =
      ks_hdf5_open(frame.file, group.data, categories > 0 ? "codes" : "values");
  group.data = values;
  return categories > 0 ? read_categories(frame, group, categories, name, error)
                        : read_masked(frame, group, mask, name, error);
}

/* NULL with no error for something that is no column. */
static KsColumn *read_column(Frame frame, const char *name, GError **error) {
  gboolean is_group = ks_hdf5_is_group(frame.table);
  g_autofree char *path = g_strconcat(frame.path, "/", name, NULL);
  g_auto(KsHandle) object =
      is_group ? ks_hdf5_open(frame.file, frame.table, name) : H5I_INVALID_HID;
  KsHdf5Field field = {frame.file, is_group ? object : frame.table, is_group ? NULL : name, path};
  if (ks_hdf5_is_group(object))
    return read_group(frame, field, name, error);
  if (ks_hdf5_field_count(field) < 0)
    return NULL;
  g_autofree char *apart = is_group ? g_strconcat(frame.path, "/__categories/", name, NULL)
                                    : g_strconcat("uns/", name, "_categories", NULL);
  g_auto(KsHandle) type = ks_hdf5_field_get_type(field);
  g_auto(KsHandle) categories = H5Tget_class(type) == H5T_INTEGER
                                    ? ks_hdf5_open(frame.file, frame.file->root, apart)
                                    : H5I_INVALID_HID;
  return categories > 0 ? read_categories(frame, field, categories, name, error)
                        : ks_hdf5_read_column(field, name, frame.rows, error);
}

static char *name_index(KsHandle table) {
  g_auto(GStrv) names =
      ks_hdf5_is_group(table) ? ks_hdf5_read_texts(table, "_index") : ks_hdf5_list(table);
  return g_strdup(names && names[0] ? names[0] : "_index");
}

KsColumn *ks_frame_read_index(KsHdf5File *file, const char *path, gsize rows, GError **error) {
  g_auto(KsHandle) table = ks_hdf5_open(file, file->root, path);
  g_autofree char *name = name_index(table);
  GError *fault = NULL;
  KsColumn *column = table > 0 ? read_column((Frame){file, table, path, rows}, name, &fault) : NULL;
  if (column)
    ks_column_spell_numbers(column, rows);
  else if (fault)
    g_propagate_error(error, fault);
  else
    ks_hdf5_fail(file, path, "is missing, or has no index", error);
  return column;
}

gboolean ks_frame_add_columns(KsHdf5File *file, KsDataset *dataset, GError **error) {
  g_auto(KsHandle) table = ks_hdf5_open(file, file->root, "obs");
  g_autofree char *index = name_index(table);
  g_auto(GStrv) names = ks_hdf5_read_texts(table, "column-order");
  names = names ? names : ks_hdf5_list(table);
  for (GStrv name = names; *name; name++) {
    if (g_str_equal(*name, index) || g_str_equal(*name, "__categories"))
      continue;
    GError *fault = NULL;
    KsColumn *column = read_column((Frame){file, table, "obs", dataset->rows}, *name, &fault);
    if (fault) {
      g_propagate_error(error, fault);
      return FALSE;
    }
    if (column)
      g_ptr_array_add(dataset->columns, column);
    else
      ks_notes_add(dataset->notes, "“obs/%s” is passed over: it %s.", *name,
                   file->obstacle ? file->obstacle
                                  : "is not a column of numbers, text or categories");
  }
  return TRUE;
}
