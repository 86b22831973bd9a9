#include "app/cli/report.h"

#include "app/cli/output.h"
#include "engine/scores/caution.h"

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

static void add_row(KsTextTable *table, gboolean numeric, const KsResult *result) {
  ks_text_table_add(table, "%s%s", result->method, result->error ? " (failed)" : "");
  add_error(table, numeric, result->scores.errors.training);
  add_error(table, numeric, result->scores.errors.held_out);
  if (numeric)
    add_score(table, "%.3f", result->scores.errors.held_out_r2);
  add_score(table, "%.3f", result->scores.trustworthiness);
  add_score(table, "%.3f", result->scores.continuity);
  add_score(table, "%.3f", result->scores.shepard);
  add_score(table, "%.4f", result->scores.hsic);
  add_score(table, "%.3f", result->seconds);
}

static void add_errors(KsTextTable *table, gboolean numeric, const char *name, KsErrors errors,
                       double hsic) {
  KsResult result = {.method = name, .seconds = NAN, .scores = KS_NO_SCORES};
  result.scores.errors = errors;
  result.scores.hsic = hsic;
  add_row(table, numeric, &result);
}

static KsCaution find_caution(const KsResult *result) {
  return result->snapshot ? ks_caution_find_in_picture(result->snapshot, result->plane_errors,
                                                       result->scores.errors)
                          : KS_CAUTION_NONE;
}

static void print_cautions(const KsResult *results, gsize count) {
  for (const KsResult *result = results; result < results + count; result++) {
    KsCaution caution = find_caution(result);
    if (caution != KS_CAUTION_NONE)
      g_printerr("%s: %s\n", result->method, ks_caution_explain(caution));
  }
}

void ks_report_print_table(const KsProblem *problem, const KsBaselines *baselines,
                           const KsResult *results, gsize count) {
  gboolean numeric = problem->labels->kind == KS_LABELS_NUMBER;
  const char *const headings[] = {"method",   numeric ? "RMS error" : "error",
                                  "held out", "R²",
                                  "trust",    "continuity",
                                  "Shepard",  "HSIC",
                                  "seconds"};
  g_autoptr(KsTextTable) table = ks_text_table_new();
  for (gsize i = 0; i < G_N_ELEMENTS(headings); i++)
    if (numeric || !g_str_equal(headings[i], "R²"))
      ks_text_table_add(table, "%s", headings[i]);
  gsize sampled = 0;
  for (const KsResult *result = results; result < results + count; result++) {
    add_row(table, numeric, result);
    if (result->snapshot && ks_snapshot_has_more_axes(result->snapshot) &&
        !isnan(result->plane_errors.training))
      add_errors(table, numeric, "  its plane alone", result->plane_errors, NAN);
    sampled = MAX(sampled, result->scores.sampled);
  }
  if (problem->labels->kind != KS_LABELS_NONE) {
    add_errors(table, numeric, "original space", baselines->original, baselines->hsic);
    add_errors(table, numeric, "guessing", baselines->guessing, NAN);
  }
  ks_text_table_print(table, numeric ? "lrrrrrrrr" : "lrrrrrrr");
  if (sampled)
    g_printerr(
        "Trust, continuity and Shepard come from a sample of %zu of the %zu training rows.\n",
        sampled, problem->train->rows);
  if (baselines->hsic_sampled)
    g_printerr("HSIC comes from a sample of %zu training rows.\n", baselines->hsic_sampled);
  if (baselines->sampled)
    g_printerr("The original space’s errors come from samples of up to %zu rows.\n",
               baselines->sampled);
  print_cautions(results, count);
}

static void describe_sample(JsonObject *object, const char *key, gsize rows) {
  if (rows)
    json_object_set_int_member(object, key, (gint64)rows);
  else
    json_object_set_null_member(object, key);
}

static void describe_errors(JsonObject *object, KsErrors errors, gboolean numeric) {
  ks_json_set_number(object, "knn_error", numeric ? NAN : errors.training);
  ks_json_set_number(object, "holdout_error", numeric ? NAN : errors.held_out);
  ks_json_set_number(object, "knn_rmse", numeric ? errors.training : NAN);
  ks_json_set_number(object, "holdout_rmse", numeric ? errors.held_out : NAN);
  ks_json_set_number(object, "holdout_r2", errors.held_out_r2);
}

static void describe_caution(JsonObject *object, KsCaution caution) {
  if (caution == KS_CAUTION_NONE)
    json_object_set_null_member(object, "warning");
  else
    json_object_set_string_member(object, "warning", ks_caution_get_name(caution));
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
  describe_errors(object, scores->errors, numeric);
  describe_errors(ks_json_add_object(object, "plane"), result->plane_errors, numeric);
  ks_json_set_number(object, "trustworthiness", scores->trustworthiness);
  ks_json_set_number(object, "continuity", scores->continuity);
  ks_json_set_number(object, "shepard", scores->shepard);
  describe_sample(object, "sampled", scores->sampled);
  ks_json_set_number(object, "hsic", scores->hsic);
  describe_sample(object, "hsic_sampled", scores->hsic_sampled);
  describe_caution(object, find_caution(result));
  if (result->error)
    json_object_set_string_member(object, "failure", result->error->message);
  else
    describe_fit(object, result->snapshot);
}

void ks_report_print_json(const KsProblem *problem, const KsBaselines *baselines,
                          const KsResult *results, gsize count) {
  gboolean numeric = problem->labels->kind == KS_LABELS_NUMBER;
  g_autoptr(JsonObject) root = json_object_new();
  JsonArray *array = ks_json_add_array(root, "results");
  for (gsize i = 0; i < count; i++)
    describe_result(ks_json_add_element(array), &results[i], numeric);
  JsonObject *original = ks_json_add_object(root, "original_space");
  describe_errors(original, baselines->original, numeric);
  describe_sample(original, "sampled", baselines->sampled);
  ks_json_set_number(original, "hsic", baselines->hsic);
  describe_sample(original, "hsic_sampled", baselines->hsic_sampled);
  describe_errors(ks_json_add_object(root, "guessing"), baselines->guessing, numeric);
  ks_json_print(root);
  print_cautions(results, count);
}
