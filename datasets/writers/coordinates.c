#include "datasets/writers/coordinates.h"

#include "datasets/table/reporting.h"
#include "datasets/writers/columns.h"
#include "datasets/writers/csv.h"
#include "datasets/writers/file.h"
#include "datasets/writers/npy.h"

GString *ks_coordinates_format_csv(const KsSplit *split, const KsDense *coordinates,
                                   const GPtrArray *appended) {
  GString *csv = g_string_new("row,label,split,");
  ks_csv_add_numbered(csv, "dim", coordinates->columns);
  ks_appended_columns_add_headings(csv, appended);
  ks_csv_end_row(csv);
  g_autofree guint32 *points = ks_split_order_points(split);
  for (gsize i = 0; i < coordinates->rows; i++) {
    gsize point = points[i];
    g_autofree char *label = ks_split_format_label(split, point);
    ks_csv_add_number(csv, split->source_rows[point] + 1);
    ks_csv_add_text(csv, label);
    ks_csv_add_text(csv, point < split->train_points ? "train" : "test");
    for (gsize axis = 0; axis < coordinates->columns; axis++)
      ks_csv_add_number(csv, ks_dense_row(coordinates, point)[axis]);
    ks_appended_columns_add_cells(csv, split->dataset, appended, split->source_rows[point]);
    ks_csv_end_row(csv);
  }
  return csv;
}

static GString *format_npy(const KsSplit *split, const KsDense *coordinates) {
  GString *npy = ks_npy_format_header("f8", coordinates->rows, coordinates->columns);
  g_autofree guint32 *points = ks_split_order_points(split);
  for (gsize i = 0; i < coordinates->rows; i++)
    g_string_append_len(npy, (const char *)ks_dense_row(coordinates, points[i]),
                        (gssize)(coordinates->columns * sizeof(double)));
  return npy;
}

gboolean ks_coordinates_check_path(const char *path, GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  return ks_path_has_ending(path, ".csv") || ks_path_has_ending(path, ".npy") ||
         ks_data_fail(error, KS_ERROR_USAGE,
                      "Cannot write coordinates to “%s”: the name must end in .csv or .npy", name);
}

gboolean ks_coordinates_write(const KsSplit *split, const KsDense *coordinates,
                              const GPtrArray *appended, const char *path, GError **error) {
  if (!ks_coordinates_check_path(path, error))
    return FALSE;
  g_autoptr(GString) contents = ks_path_has_ending(path, ".npy")
                                    ? format_npy(split, coordinates)
                                    : ks_coordinates_format_csv(split, coordinates, appended);
  return ks_file_save(path, contents->str, contents->len, error);
}
