#include "datasets/models/new-rows.h"

#include "datasets/loading/ids.h"
#include "datasets/loading/load.h"
#include "datasets/recipes/encoding.h"
#include "datasets/table/reporting.h"
#include "datasets/table/text.h"
#include "datasets/writers/columns.h"
#include "datasets/writers/csv.h"
#include "engine/prediction/novelty.h"

#include <math.h>

KsDataset *ks_new_rows_load(const KsSavedModel *saved, const KsDataOptions *options,
                            KsContext *context, GError **error) {
  const KsRecipe *recipe = saved->recipe;
  KsDataOptions wanted = {.source = options->source,
                          .content = options->content,
                          .seed = options->seed,
                          .roles_are_given = !recipe->words || recipe->text_column,
                          .import = options->import};
  KsImport *import = &wanted.import;
  import->values = recipe->counts.applies ? KS_VALUES_COUNTS : KS_VALUES_MEASUREMENTS;
  import->missing = import->missing ? import->missing : saved->missing;
  import->skip_checks = import->skip_checks ? import->skip_checks : saved->skip_checks;
  if (recipe->has_header && !recipe->nameless && !import->header)
    import->header = KS_HEADER_YES;
  g_autofree char *text_column = NULL;
  /* The user's own choice of it may be mistyped, but the model's is only absent. */
  if (recipe->text_column && !import->text_column) {
    g_autoptr(KsDataset) plain = ks_dataset_load(&wanted, context, error);
    if (!plain || plain->words)
      return g_steal_pointer(&plain);
    const KsColumn *column = ks_dataset_find_column(plain, recipe->text_column);
    if (!column) {
      ks_data_fail(error, KS_ERROR_DATA, "%s lacks the column “%s”, which the model needs",
                   plain->name, recipe->text_column);
      return NULL;
    }
    import->text_column = text_column = g_strdup(column->name);
  }
  return ks_dataset_load(&wanted, context, error);
}

static void clear_new_rows(gpointer data) {
  KsNewRows *rows = data;
  ks_shared_unref(rows->saved);
  ks_shared_unref(rows->dataset);
  g_free(rows->rows);
  ks_shared_unref(rows->coordinates);
  g_free(rows->predictions);
  g_free(rows->unusual);
  g_ptr_array_unref(rows->notes);
}

static KsNewRows *list_rows(const KsSavedModel *saved, const KsDataset *dataset) {
  KsNewRows *rows = ks_shared_new(sizeof *rows, clear_new_rows);
  *rows = (KsNewRows){ks_shared_ref(saved), ks_shared_ref(dataset),
                      .rows = g_new(guint32, dataset->rows), .notes = ks_notes_new(),
                      .names = ks_ids_find_column(dataset)};
  for (gsize row = 0; row < dataset->rows; row++)
    if (!ks_dataset_skips(dataset, row))
      rows->rows[rows->count++] = (guint32)row;
  /* The model has settled these options, so notes that offer them are left out. */
  static const char *const settled[] = {"label",  "label-type", "keep",  "text-column",
                                        "image",  "holdout",    "scale", "missing",
                                        "values", "reduce",     NULL};
  for (guint i = 0; i < dataset->notes->len; i++) {
    const KsNote *note = dataset->notes->pdata[i];
    if (note->kind->alters_cells || !note->kind->option ||
        !g_strv_contains(settled, note->kind->option))
      ks_notes_add_copy(rows->notes, note, NULL);
  }
  return rows;
}

static gboolean predict(KsContext *context, KsNewRows *rows) {
  const KsSavedModel *saved = rows->saved;
  if (!saved->label_name)
    return TRUE;
  rows->predictions = g_new(KsPrediction, rows->count);
  return ks_predict(context, saved->model,
                    saved->class_names ? g_strv_length(saved->class_names) : 0, rows->coordinates,
                    rows->predictions);
}

static gboolean check_finite(KsContext *context, const KsNewRows *rows) {
  const KsDense *coordinates = rows->coordinates;
  for (gsize k = 0; k < coordinates->rows * coordinates->columns; k++)
    if (!isfinite(coordinates->values[k])) {
      g_autofree char *place =
          ks_dataset_locate(rows->dataset, rows->rows[k / coordinates->columns]);
      return ks_context_fail(context, KS_ERROR_DATA,
                             "%s, %s: this row is too far from the training rows to be placed",
                             rows->dataset->name, place);
    }
  return TRUE;
}

static void count_unusual(KsNewRows *rows) {
  for (gsize i = 0; i < rows->count; i++)
    rows->unusual_count += rows->unusual[i];
  if (rows->unusual_count > 0)
    ks_notes_add(rows->notes, "%zu %s unlike anything in training, and flagged as unusual.",
                 rows->unusual_count, rows->unusual_count == 1 ? "row is" : "rows are");
}

KsNewRows *ks_new_rows_place(KsContext *context, const KsSavedModel *saved,
                             const KsDataset *dataset) {
  g_autoptr(KsNewRows) rows = list_rows(saved, dataset);
  g_auto(KsInputs) inputs = {0};
  g_auto(KsEncoded) encoded = {0};
  if (!ks_inputs_find(saved->recipe, dataset, &inputs, &context->error) ||
      !ks_recipe_apply(saved->recipe, &inputs, &(KsRows){context, dataset, rows->rows, rows->count},
                       &encoded, &context->error))
    return NULL;
  if (saved->reduction) {
    g_autoptr(KsMatrix) wide = encoded.matrix;
    if (!(encoded.matrix = ks_reduction_apply(context, saved->reduction, wide)))
      return NULL;
  }
  ks_note_filled(rows->notes, encoded.filled);
  rows->unusual = g_steal_pointer(&encoded.strange);
  rows->coordinates = ks_dense_new(rows->count, saved->model->dims);
  if (!ks_model_place(context, saved->model, encoded.matrix, rows->coordinates) ||
      !check_finite(context, rows) || !predict(context, rows) ||
      !ks_novelty_flag(context, saved->model, encoded.matrix, rows->unusual))
    return NULL;
  count_unusual(rows);
  return g_steal_pointer(&rows);
}

static char *format_rounded(double number, const char *format) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return isfinite(number) ? g_strdup(g_ascii_formatd(text, sizeof text, format, number)) : NULL;
}

char *ks_new_rows_format_prediction(const KsNewRows *rows, gsize index) {
  double label = rows->predictions ? rows->predictions[index].label : NAN;
  return rows->saved->class_names && !isnan(label)
             ? g_strdup(rows->saved->class_names[(gsize)label])
             : format_rounded(label, "%.12g");
}

GString *ks_new_rows_format_csv(const KsNewRows *rows, const GPtrArray *appended) {
  gboolean has_interval = rows->predictions && !rows->saved->class_names;
  GString *csv = g_string_new("row,name,predicted,");
  ks_csv_add_numbered(csv, "dim", rows->coordinates->columns);
  g_string_append(csv, has_interval ? "confidence,low,high,unusual," : "confidence,unusual,");
  ks_appended_columns_add_headings(csv, appended);
  ks_csv_end_row(csv);
  for (gsize i = 0; i < rows->count; i++) {
    g_autofree char *predicted = ks_new_rows_format_prediction(rows, i);
    ks_csv_add_number(csv, rows->rows[i] + 1);
    ks_csv_add_cell(csv, rows->dataset, rows->names, rows->rows[i]);
    ks_csv_add_text(csv, predicted);
    for (gsize axis = 0; axis < rows->coordinates->columns; axis++)
      ks_csv_add_number(csv, ks_dense_row(rows->coordinates, i)[axis]);
    ks_csv_add_rounded(csv, rows->predictions ? rows->predictions[i].confidence : NAN, "%.3f");
    if (has_interval) {
      ks_csv_add_rounded(csv, rows->predictions[i].low, "%.12g");
      ks_csv_add_rounded(csv, rows->predictions[i].high, "%.12g");
    }
    ks_csv_add_text(csv, rows->unusual[i] ? "yes" : "no");
    ks_appended_columns_add_cells(csv, rows->dataset, appended, rows->rows[i]);
    ks_csv_end_row(csv);
  }
  return csv;
}
