#include "ui/study/preview.h"

#include "datasets/catalogue/catalogue.h"
#include "datasets/loading/load.h"

#include <string.h>

#define HEAD_BYTES 4096

static void clear_preview(gpointer data) {
  KsPreview *preview = data;
  g_strfreev(preview->parts);
  g_free(preview->head);
  ks_shared_unref(preview->dataset);
  ks_shared_unref(preview->prepared);
  g_clear_error(&preview->error);
}

/* Whatever fails here fails again in the load, which reports it. */
static void survey(KsPreview *preview, const KsDataOptions *options, KsContext *context) {
  g_autoptr(KsInput) input =
      ks_catalogue_find(options->source) ? NULL : ks_input_open(options->source, context, NULL);
  if (!input)
    return;
  preview->reader = ks_reader_find(input, &options->import, NULL);
  if (ks_reader_csv.recognises(input))
    preview->head = g_utf8_make_valid(input->block, (gssize)MIN(input->size, HEAD_BYTES));
  if (preview->reader && preview->reader->list_parts)
    preview->parts = preview->reader->list_parts(input, NULL);
}

static void read_preview(GTask *task, gpointer source, gpointer options,
                         GCancellable *cancellable) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  if (cancellable)
    g_set_object(&context->cancellable, cancellable);
  KsPreview *preview = ks_shared_new(sizeof *preview, clear_preview);
  survey(preview, options, context);
  preview->dataset = ks_dataset_load(options, context, &preview->error);
  /* An archive's one table is read by the table's own reader. */
  if (preview->dataset && preview->dataset->reading.format)
    preview->reader = ks_reader_find_named(preview->dataset->reading.format);
  if (preview->dataset)
    preview->prepared = ks_prepare(preview->dataset, options, context, &preview->error);
  g_task_return_pointer(task, preview, ks_shared_unref);
}

void ks_preview_read_async(const KsDataOptions *options, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer data) {
  g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
  g_task_set_task_data(task, ks_data_options_share(options), ks_shared_unref);
  g_task_run_in_thread(task, read_preview);
}

KsPreview *ks_preview_read_finish(GAsyncResult *result) {
  return g_task_propagate_pointer(G_TASK(result), NULL);
}

KsRole ks_preview_get_role(const KsPreview *preview, guint column) {
  const KsColumn *wanted = preview->dataset->columns->pdata[column];
  if (!preview->prepared)
    return wanted->role;
  if (g_strcmp0(wanted->name, preview->prepared->split->label_name) == 0)
    return KS_ROLE_LABEL;
  if (wanted->role == KS_ROLE_NAME || !ks_column_is_simple(wanted))
    return wanted->role;
  return !preview->prepared->used_columns[column] ? KS_ROLE_EXTRA
         : wanted->role == KS_ROLE_ONE_HOT        ? KS_ROLE_ONE_HOT
                                                  : KS_ROLE_FEATURE;
}

/* A name reads better in a copied command, but only a number is always unmistakable. */
static char *refer_to(const KsDataset *dataset, guint column) {
  const KsColumn *wanted = dataset->columns->pdata[column];
  gboolean plain = dataset->has_header && ks_dataset_find_column(dataset, wanted->name) == wanted &&
                   !strchr(wanted->name, ',') && g_ascii_strcasecmp(wanted->name, "none") != 0 &&
                   g_ascii_strcasecmp(wanted->name, "all") != 0;
  return plain ? g_strdup(wanted->name) : g_strdup_printf("%u", column + 1);
}

typedef struct {
  const KsPreview *preview;
  guint column;
  KsRole role;
} Change;

/* The columns that play `role` after the change, or NULL if there are none. */
static GStrv list_columns(const Change *change, KsRole role, gboolean only_one) {
  const KsDataset *dataset = change->preview->dataset;
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  for (guint i = 0; i < dataset->columns->len; i++)
    if (i == change->column ? change->role == role
                            : ks_preview_get_role(change->preview, i) == role &&
                                  !(only_one && change->role == role))
      g_ptr_array_add(names, refer_to(dataset, i));
  return names->len ? g_strdupv((char **)names->pdata) : NULL;
}

static void assign_one(const Change *change, KsRole role, char **slot, const char *none) {
  if (change->role != role && ks_preview_get_role(change->preview, change->column) != role)
    return;
  g_auto(GStrv) names = list_columns(change, role, TRUE);
  g_free(*slot);
  *slot = g_strdup(names ? names[0] : none);
}

static void assign_list(const Change *change, KsRole role, GStrv *slot) {
  g_strfreev(*slot);
  *slot = list_columns(change, role, FALSE);
}

void ks_preview_assign_role(const KsPreview *preview, guint column, KsRole role,
                            KsDataOptions *options) {
  KsImport *import = &options->import;
  if (role == KS_ROLE_FEATURE && ((KsColumn *)preview->dataset->columns->pdata[column])->codes)
    role = KS_ROLE_ONE_HOT;
  const Change change = {preview, column, role};
  if (role == KS_ROLE_LABEL || ks_preview_get_role(preview, column) == KS_ROLE_LABEL) {
    options->label_kind = KS_LABELS_NONE;
    g_clear_pointer(&options->classes, g_strfreev);
  }
  assign_one(&change, KS_ROLE_LABEL, &options->label, "none");
  assign_one(&change, KS_ROLE_NAME, &import->row_names, NULL);
  assign_one(&change, KS_ROLE_TEXT, &import->text_column, NULL);
  assign_list(&change, KS_ROLE_ONE_HOT, &import->one_hot);
  assign_list(&change, KS_ROLE_EXTRA, &import->ignore);
  /* A list of every feature is long, so it is made only to bring a column back. */
  if (import->features || role == KS_ROLE_FEATURE)
    assign_list(&change, KS_ROLE_FEATURE, &import->features);
}
