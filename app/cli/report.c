#include "app/cli/report.h"

#include "app/cli/output.h"

#include <math.h>

static void add_score(KsTextTable *table, const char *format, double score) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  ks_text_table_add(table, "%s",
                    isnan(score) ? "-" : g_ascii_formatd(text, sizeof text, format, score));
}

static void add_error(KsTextTable *table, gboolean numeric, double error) {
  if (numeric || isnan(error))
    add_score(table, "%.4g", error);
  else
    ks_text_table_add(table, "%.1f%%", 100 * error);
}

void ks_report_print_table(const KsProblem *problem, const KsResult *results, gsize count) {
  gboolean numeric = problem->labels->kind == KS_LABELS_NUMBER;
  const char *const headings[] = {
      "method", numeric ? "RMS error" : "error", "held out", "trust", "continuity", "Shepard",
      "seconds"};
  g_autoptr(KsTextTable) table = ks_text_table_new();
  for (gsize i = 0; i < G_N_ELEMENTS(headings); i++)
    ks_text_table_add(table, "%s", headings[i]);
  gsize sampled = 0;
  for (const KsResult *result = results; result < results + count; result++) {
    ks_text_table_add(table, "%s%s", result->method, result->error ? " (failed)" : "");
    add_error(table, numeric, result->scores.errors.training);
    add_error(table, numeric, result->scores.errors.held_out);
    add_score(table, "%.3f", result->scores.trustworthiness);
    add_score(table, "%.3f", result->scores.continuity);
    add_score(table, "%.3f", result->scores.shepard);
    add_score(table, "%.3f", result->seconds);
    sampled = MAX(sampled, result->scores.sampled);
  }
  ks_text_table_print(table, "lrrrrrr");
  if (sampled)
    g_printerr(
        "Trust, continuity and Shepard come from a sample of %zu of the %zu training rows.\n",
        sampled, problem->train->rows);
}

static void describe_fit(JsonObject *object, const KsSnapshot *snapshot) {
  const KsSpec *used = &snapshot->used;
  JsonObject *values = ks_json_add_object(object, "parameters");
  for (const KsParameter *const *parameter = used->method->parameters; *parameter; parameter++)
    if (ks_spec_applies(used, *parameter))
      ks_json_set_value(values, (*parameter)->name, *parameter,
                        ks_spec_get(used, (*parameter)->name));
  ks_json_set_strings(object, "notes", (const char *const *)snapshot->notes);
}

static void describe_result(JsonObject *object, const KsResult *result, gboolean numeric) {
  const KsScores *scores = &result->scores;
  json_object_set_string_member(object, "method", result->method);
  ks_json_set_number(object, "seconds", result->seconds);
  ks_json_set_number(object, "knn_error", numeric ? NAN : scores->errors.training);
  ks_json_set_number(object, "holdout_error", numeric ? NAN : scores->errors.held_out);
  ks_json_set_number(object, "knn_rmse", numeric ? scores->errors.training : NAN);
  ks_json_set_number(object, "holdout_rmse", numeric ? scores->errors.held_out : NAN);
  ks_json_set_number(object, "trustworthiness", scores->trustworthiness);
  ks_json_set_number(object, "continuity", scores->continuity);
  ks_json_set_number(object, "shepard", scores->shepard);
  if (scores->sampled)
    json_object_set_int_member(object, "sampled", (gint64)scores->sampled);
  else
    json_object_set_null_member(object, "sampled");
  if (result->error)
    json_object_set_string_member(object, "failure", result->error->message);
  else
    describe_fit(object, result->snapshot);
}

void ks_report_print_json(const KsProblem *problem, const KsResult *results, gsize count) {
  g_autoptr(JsonObject) root = json_object_new();
  JsonArray *array = ks_json_add_array(root, "results");
  for (gsize i = 0; i < count; i++)
    describe_result(ks_json_add_element(array), &results[i],
                    problem->labels->kind == KS_LABELS_NUMBER);
  ks_json_print(root);
}
