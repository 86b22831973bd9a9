#include "datasets/models/model-file.h"

#include "datasets/models/array-archive.h"
#include "datasets/models/recipe-json.h"
#include "datasets/writers/file.h"
#include "engine/prediction/novelty.h"
#include "engine/prediction/predictor.h"
#include "engine/routines/placers/registry.h"

#define MANIFEST "model.json"
#define FORMAT "kernelscope-model"
/* Enough for the most columns and the largest vocabulary that can be read. */
#define MOST_VALUES 5000000

static void write_strings(JsonObject *object, const char *key, GStrv strings) {
  if (strings)
    ks_json_set_strings(object, key, (const char *const *)strings);
}

gboolean ks_model_file_write(const KsSavedModel *saved, const char *path, GError **error) {
  g_autoptr(KsModel) arrays = ks_model_copy(saved->model);
  g_autoptr(JsonObject) object = json_object_new();
  json_object_set_string_member(object, "format", FORMAT);
  json_object_set_int_member(object, "version", KS_MODEL_VERSION);
  json_object_set_string_member(object, "method", saved->method);
  json_object_set_string_member(object, "placer", arrays->placer->name);
  json_object_set_int_member(object, "dims", (gint64)arrays->dims);
  if (saved->label_name)
    json_object_set_string_member(object, "label", saved->label_name);
  write_strings(object, "classes", saved->class_names);
  write_strings(object, "missing", saved->missing);
  write_strings(object, "skip-checks", saved->skip_checks);
  ks_recipe_write(saved->recipe, ks_json_add_object(object, "recipe"), arrays);
  if (saved->reduction) {
    ks_model_add_dense(arrays, "reduction_centre", saved->reduction->centre);
    ks_model_add_dense(arrays, "reduction_weights", saved->reduction->weights);
  }
  g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
  g_autofree char *text = json_to_string(root, TRUE);
  g_autoptr(GString) bytes = ks_array_archive_format(MANIFEST, text, arrays);
  return ks_file_save(path, bytes->str, bytes->len, error);
}

static gboolean read_names(JsonObject *object, KsSavedModel *saved, GError **error) {
  return ks_json_read_text(object, "method", &saved->method, error) &&
         ks_json_read_text(object, "label", &saved->label_name, error) &&
         ks_json_read_strings(object, "classes", &saved->class_names, error) &&
         ks_json_read_strings(object, "missing", &saved->missing, error) &&
         ks_json_read_strings(object, "skip-checks", &saved->skip_checks, error);
}

/* Distances are taken only between rows of one kind. */
static gboolean check_kinds(const KsSavedModel *saved, GError **error) {
  const GArray *arrays = saved->model->arrays;
  for (guint i = 0; i < arrays->len; i++) {
    const KsModelArray *array = &g_array_index(arrays, KsModelArray, i);
    if (array->matrix && !g_str_equal(array->name, "lengths") &&
        ks_matrix_is_sparse(array->matrix) != (saved->recipe->sparse && !saved->reduction))
      return ks_model_refuse_array(array->name, error);
  }
  return TRUE;
}

static gboolean check_model(KsSavedModel *saved, GError **error) {
  gsize classes = saved->class_names ? g_strv_length(saved->class_names) : 0;
  if (saved->class_names && (classes == 0 || !saved->label_name))
    return ks_data_fail(error, KS_ERROR_DATA, "“classes” needs a “label”, and some names");
  return check_kinds(saved, error) && ks_model_check(saved->model, error) &&
         ks_novelty_check(saved->model, error) &&
         ks_model_expect_dense(saved->model, "train_coordinates", KS_ANY_SIZE, saved->model->dims,
                               error) &&
         (!saved->label_name || ks_predictor_check(saved->model, classes, error));
}

static gboolean read_reduction(KsSavedModel *saved, GError **error) {
  KsModel *model = saved->model;
  gsize width = model->features = saved->recipe->width;
  if (!ks_model_get_dense(model, "reduction_weights"))
    return TRUE;
  const KsDense *centre = ks_model_expect_dense(model, "reduction_centre", 1, width, error);
  const KsDense *weights =
      centre ? ks_model_expect_dense(model, "reduction_weights", width, KS_ANY_SIZE, error) : NULL;
  if (!weights)
    return FALSE;
  saved->reduction = ks_reduction_new(centre, weights);
  model->features = weights->columns;
  return TRUE;
}

static KsSavedModel *read_model(JsonObject *object, GHashTable *members, GError **error) {
  g_autoptr(KsSavedModel) saved = ks_saved_model_new();
  g_autofree char *placer = NULL;
  JsonObject *recipe = NULL;
  double dims = 0;
  if (!read_names(object, saved, error) || !ks_json_read_text(object, "placer", &placer, error) ||
      !ks_json_read_object(object, "recipe", &recipe, error) ||
      !ks_json_read_number(object, "dims",
                           (KsJsonRange){1, ks_parameter_dims.allowed.maximum, TRUE}, &dims, error))
    return NULL;
  if (!recipe || dims == 0 || !saved->method || !ks_placer_find(placer)) {
    ks_data_fail(error, KS_ERROR_DATA,
                 "it needs a “method”, a known “placer”, “dims” and a “recipe”");
    return NULL;
  }
  saved->model = ks_model_new(ks_placer_find(placer), 0, (gsize)dims);
  if (!ks_array_archive_take(members, saved->model, error) ||
      !(saved->recipe = ks_recipe_read(recipe, saved->model, error)))
    return NULL;
  return read_reduction(saved, error) && check_model(saved, error) ? g_steal_pointer(&saved) : NULL;
}

static KsSavedModel *refuse(const KsInput *input, const GError *cause, GError **error) {
  if (g_error_matches(cause, KS_ERROR, KS_ERROR_CANCELLED))
    g_propagate_error(error, g_error_copy(cause));
  else if (cause)
    ks_data_fail(error, KS_ERROR_DATA, "The model “%s” is damaged: %s", input->name,
                 cause->message);
  else
    ks_data_fail(error, KS_ERROR_DATA,
                 "“%s” is not a Kernelscope model. Models are the " KS_MODEL_SUFFIX
                 " files that “fit” and Save Model write.",
                 input->name);
  return NULL;
}

KsSavedModel *ks_model_file_read(KsInput *input, GError **error) {
  g_autoptr(GError) cause = NULL;
  g_autoptr(GHashTable) members =
      !input->is_folder && ks_input_is_zip(input) ? ks_array_archive_read(input, &cause) : NULL;
  const GString *text = members ? g_hash_table_lookup(members, MANIFEST) : NULL;
  g_autoptr(JsonObject) object =
      text ? ks_json_parse(text->str, text->len, MOST_VALUES, &cause) : NULL;
  g_autofree char *format = NULL;
  double version = 0;
  if (!object || !ks_json_read_text(object, "format", &format, &cause) ||
      !ks_json_read_number(object, "version", (KsJsonRange){1, G_MAXINT32, TRUE}, &version,
                           &cause) ||
      g_strcmp0(format, FORMAT) != 0 || version == 0)
    return refuse(input, cause, error);
  if (version > KS_MODEL_VERSION) {
    ks_data_fail(error, KS_ERROR_DATA,
                 "“%s” was saved by a newer Kernelscope, in format %.0f. This one reads up to "
                 "format %d: update it to use the model.",
                 input->name, version, KS_MODEL_VERSION);
    return NULL;
  }
  KsSavedModel *saved = read_model(object, members, &cause);
  return saved ? saved : refuse(input, cause, error);
}

KsSavedModel *ks_model_file_open(const char *path, KsContext *context) {
  g_autoptr(KsInput) input = ks_input_open(path, context, &context->error);
  return input ? ks_model_file_read(input, &context->error) : NULL;
}
