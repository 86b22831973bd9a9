#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/shell-study.h"
#include "datasets/options/option-list.h"
#include "datasets/table/notes.h"

extern const KsCommand ks_command_info;

static const char *name_label_type(const KsProblem *problem) {
  static const char *const names[] = {[KS_LABELS_CLASS] = "class", [KS_LABELS_NUMBER] = "number"};
  return names[problem->labels->kind];
}

static const char *name_values(const KsPrepared *prepared) {
  return ks_option_find("values")
      ->choices[MAX(prepared->table->values, KS_VALUES_MEASUREMENTS) - 1];
}

/* json-glib writes a NULL string as null. */
static void describe_note(JsonObject *object, const KsNote *note) {
  json_object_set_string_member(object, "kind", note->kind->name);
  json_object_set_string_member(object, "subject", note->subject);
  json_object_set_string_member(object, "text", note->text);
  json_object_set_string_member(object, "option", note->kind->option);
  json_object_set_string_member(object, "value", note->value);
}

static void print_json(const KsPrepared *prepared) {
  const KsProblem *problem = prepared->problem;
  g_autoptr(JsonObject) root = json_object_new();
  json_object_set_string_member(root, "name", prepared->split->dataset->name);
  json_object_set_int_member(root, "rows", (gint64)ks_problem_count_points(problem));
  json_object_set_int_member(root, "features", (gint64)ks_prepared_count_features(prepared));
  json_object_set_string_member(root, "label", prepared->split->label_name);
  json_object_set_string_member(root, "label_type", name_label_type(problem));
  JsonObject *classes = ks_json_add_object(root, "classes");
  for (gsize i = 0; prepared->split->class_names[i]; i++)
    if (prepared->split->class_sizes[i] > 0)
      json_object_set_int_member(classes, prepared->split->class_names[i],
                                 (gint64)prepared->split->class_sizes[i]);
  json_object_set_int_member(root, "unlabelled", (gint64)prepared->split->unlabelled);
  json_object_set_int_member(root, "held_out", (gint64)problem->test->rows);
  json_object_set_string_member(root, "scale", ks_scale_get_name(prepared->recipe->scale));
  json_object_set_string_member(root, "values", name_values(prepared));
  json_object_set_boolean_member(root, "sparse", ks_prepared_get_named(prepared)->shape.sparse);
  g_auto(GStrv) steps = ks_prepared_describe_steps(prepared);
  ks_json_set_strings(root, "steps", (const char *const *)steps);
  json_object_set_string_member(root, "credit", prepared->split->dataset->credit);
  ks_json_set_strings(root, "notes", (const char *const *)prepared->notes);
  JsonArray *findings = json_array_new();
  json_object_set_array_member(root, "findings", findings);
  for (guint i = 0; i < prepared->findings->len; i++)
    describe_note(ks_json_add_element(findings), prepared->findings->pdata[i]);
  ks_json_print(root);
}

static KsTextTable *start_row(KsTextTable *table, const char *heading) {
  ks_text_table_add(table, "%s", heading);
  return table;
}

static void add_label(KsTextTable *table, const KsPrepared *prepared) {
  KsLabelKind kind = prepared->problem->labels->kind;
  start_row(table, "Label");
  if (kind == KS_LABELS_NUMBER)
    ks_text_table_add(table, "%s, a number from %g to %g", prepared->split->label_name,
                      prepared->split->label_range.minimum, prepared->split->label_range.maximum);
  else
    ks_text_table_add(table, "%s", kind == KS_LABELS_CLASS ? prepared->split->label_name : "none");
  if (kind != KS_LABELS_NONE && prepared->split->unlabelled)
    ks_text_table_add(start_row(table, "Unlabelled"), "%zu", prepared->split->unlabelled);
}

static void print_classes(const KsPrepared *prepared) {
  g_autoptr(KsTextTable) table = ks_text_table_new();
  ks_text_table_add(start_row(table, "class"), "rows");
  for (gsize i = 0; prepared->split->class_names[i]; i++)
    if (prepared->split->class_sizes[i] > 0)
      ks_text_table_add(start_row(table, prepared->split->class_names[i]), "%zu",
                        prepared->split->class_sizes[i]);
  g_print("\n");
  ks_text_table_print(table, "lr");
}

static void print_text(const KsPrepared *prepared) {
  const KsProblem *problem = prepared->problem;
  g_autoptr(KsTextTable) table = ks_text_table_new();
  ks_text_table_add(start_row(table, "Name"), "%s", prepared->split->dataset->name);
  ks_text_table_add(start_row(table, "Rows"), "%zu", ks_problem_count_points(problem));
  if (problem->test->rows)
    ks_text_table_add(start_row(table, "Held out"), "%zu", problem->test->rows);
  if (problem->shape.only_distances)
    ks_text_table_add(start_row(table, "Values"), "%s among %zu rows", name_values(prepared),
                      ks_prepared_count_features(prepared));
  else
    ks_text_table_add(start_row(table, "Features"), "%zu%s", ks_prepared_count_features(prepared),
                      ks_prepared_get_named(prepared)->shape.sparse ? ", sparse" : "");
  g_auto(GStrv) steps = ks_prepared_describe_steps(prepared);
  for (GStrv step = steps; *step; step++)
    ks_text_table_add(start_row(table, step == steps ? "Steps" : ""), "%s", *step);
  ks_text_table_add(start_row(table, "Scale"), "%s", ks_scale_get_name(prepared->recipe->scale));
  add_label(table, prepared);
  if (prepared->split->dataset->credit)
    ks_text_table_add(start_row(table, "Credit"), "%s", prepared->split->dataset->credit);
  ks_text_table_print(table, "ll");
  if (prepared->split->class_names[0])
    print_classes(prepared);
}

static gboolean run(char **argv, GError **error) {
  g_auto(KsArguments) arguments = {0};
  gboolean json = FALSE;
  const GOptionEntry entries[] = {KS_JSON_OPTION(&json), G_OPTION_ENTRY_NULL};
  if (!ks_command_parse(&ks_command_info, argv, entries, &arguments, error))
    return FALSE;
  g_autoptr(KsPrepared) prepared = ks_shell_prepare(&arguments, error);
  if (prepared)
    (json ? print_json : print_text)(prepared);
  return prepared != NULL;
}

const KsCommand ks_command_info = {
    .name = "info",
    .operands = "DATA",
    .summary = "Describe the data as the methods will get it",
    .details = "DATA is a file or a name from “" KS_CLI_NAME " datasets”.\n\n"
               "Example:\n  " KS_CLI_NAME " info digits --classes 3,8",
    .takes_data = TRUE,
    .run = run,
};
