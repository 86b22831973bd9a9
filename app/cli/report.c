#include "app/cli/report.h"

#include "app/cli/output.h"
#include "engine/scores/caution.h"
#include "engine/scores/score-list.h"
#include "ui/study/score-sheet.h"

#include <math.h>

static void add_score(KsTextTable *table, KsScore score, KsLabelKind kind, double value) {
  g_autofree char *text = isnan(value) ? NULL : ks_score_format(score, kind, value);
  ks_text_table_add(table, "%s", text ? text : "-");
}

static void add_row(KsTextTable *table, KsLabelKind kind, const KsResult *result) {
  ks_text_table_add(table, "%s%s", result->method, result->error ? " (failed)" : "");
  for (KsScore score = 0; score < KS_SCORE_COUNT; score++) {
    add_score(table, score, kind, ks_score_get_value(score, &result->scores, result->seconds));
    if (score == KS_SCORE_HELD_OUT && kind == KS_LABELS_NUMBER)
      add_score(table, KS_SCORE_TRUST, kind, result->scores.errors.held_out_r2);
  }
}

static void add_headings(KsTextTable *table, KsLabelKind kind) {
  ks_text_table_add(table, "method");
  for (KsScore score = 0; score < KS_SCORE_COUNT; score++) {
    ks_text_table_add(table, "%s", ks_score_get_name(score, kind)->heading);
    if (score == KS_SCORE_HELD_OUT && kind == KS_LABELS_NUMBER)
      ks_text_table_add(table, "R²");
  }
}

static void add_errors(KsTextTable *table, KsLabelKind kind, const char *name, KsErrors errors,
                       double hsic) {
  KsResult result = {.method = name, .seconds = NAN, .scores = KS_NO_SCORES};
  result.scores.errors = errors;
  result.scores.hsic = hsic;
  add_row(table, kind, &result);
}

static KsCaution find_caution(const KsResult *result) {
  return result->embedding ? ks_caution_find_in_picture(result->embedding, result->plane_errors,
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

static void print_comparison(const KsRepeats *comparison, const KsResult *results,
                             KsLabelKind kind) {
  g_autoptr(KsTextTable) table = ks_text_table_new();
  ks_text_table_add(table, "method");
  ks_text_table_add(table, "held out over %zu splits", comparison->errors->columns);
  ks_text_table_add(table, "behind the best");
  for (gsize i = 0; i < comparison->contest->count; i++) {
    g_autofree char *mean = ks_estimate_format(comparison->estimates[i], kind);
    g_autofree char *behind =
        comparison->best == (gssize)i ? NULL : ks_estimate_format(comparison->differences[i], kind);
    ks_text_table_add(table, "%s", results[i].method);
    ks_text_table_add(table, "%s", mean ? mean : "-");
    ks_text_table_add(table, "%s", behind ? behind : "-");
  }
  g_print("\n");
  ks_text_table_print(table, "lrr");
  g_autofree char *verdict = ks_repeats_give_verdict(comparison),
                  *method = ks_repeats_describe(comparison);
  g_printerr("%s\n%s\n", verdict, method);
}

static void print_ties(const KsResult *results, gsize count) {
  g_autoptr(GString) names = g_string_new(NULL);
  for (const KsResult *result = results; result < results + count; result++)
    if (result->standing == KS_STANDING_TIED)
      g_string_append_printf(names, "%s%s", names->len ? ", " : "", result->method);
  if (names->len)
    g_printerr("Tied on these held-out rows: %s. --repeats may tell them apart.\n", names->str);
}

void ks_report_print_table(const KsProblem *problem, const KsBaselines *baselines,
                           const KsResult *results, gsize count, const KsRepeats *comparison) {
  KsLabelKind kind = problem->labels->kind;
  g_autoptr(KsTextTable) table = ks_text_table_new();
  add_headings(table, kind);
  gsize sampled = 0;
  for (const KsResult *result = results; result < results + count; result++) {
    add_row(table, kind, result);
    if (result->embedding && ks_embedding_has_more_axes(result->embedding) &&
        !isnan(result->plane_errors.training))
      add_errors(table, kind, "  its plane alone", result->plane_errors, NAN);
    if (result->own_features && kind != KS_LABELS_NONE)
      add_errors(table, kind, "  its own features", result->original, NAN);
    sampled = MAX(sampled, result->scores.sampled);
  }
  if (problem->labels->kind != KS_LABELS_NONE) {
    add_errors(table, kind, "original space", baselines->original, baselines->hsic);
    add_errors(table, kind, "guessing", baselines->guessing, NAN);
  }
  ks_text_table_print(table, kind == KS_LABELS_NUMBER ? "lrrrrrrrr" : "lrrrrrrr");
  if (sampled)
    g_printerr(
        "Trust, continuity and Shepard come from a sample of %zu of the %zu training rows.\n",
        sampled, problem->train->rows);
  if (baselines->hsic_sampled)
    g_printerr("HSIC comes from a sample of %zu training rows.\n", baselines->hsic_sampled);
  if (baselines->sampled)
    g_printerr("The original space’s errors come from samples of up to %zu rows.\n",
               baselines->sampled);
  if (comparison)
    print_comparison(comparison, results, kind);
  else
    print_ties(results, count);
  print_cautions(results, count);
}

static void describe_sample(JsonObject *object, const char *key, gsize rows) {
  if (rows)
    json_object_set_int_member(object, key, (gint64)rows);
  else
    json_object_set_null_member(object, key);
}

/* Both kinds of error are there, and that which does not apply is null. */
static void describe_errors(JsonObject *object, KsErrors errors, KsLabelKind kind) {
  for (KsLabelKind each = KS_LABELS_CLASS; each <= KS_LABELS_NUMBER; each++) {
    ks_json_set_number(object, ks_score_get_name(KS_SCORE_TRAINING, each)->key,
                       each == kind ? errors.training : NAN);
    ks_json_set_number(object, ks_score_get_name(KS_SCORE_HELD_OUT, each)->key,
                       each == kind ? errors.held_out : NAN);
  }
  ks_json_set_number(object, "holdout_r2", errors.held_out_r2);
}

static void describe_caution(JsonObject *object, KsCaution caution) {
  if (caution == KS_CAUTION_NONE)
    json_object_set_null_member(object, "warning");
  else
    json_object_set_string_member(object, "warning", ks_caution_get_name(caution));
}

static void describe_fit(JsonObject *object, const KsEmbedding *embedding) {
  const KsSpec *used = &embedding->used;
  JsonObject *values = ks_json_add_object(object, "parameters");
  for (const KsParameter *const *parameter = used->method->parameters; *parameter; parameter++)
    if (ks_spec_applies(used, *parameter))
      ks_json_set_value(values, (*parameter)->name, *parameter,
                        ks_spec_get(used, (*parameter)->name));
  ks_json_set_strings(object, "notes", (const char *const *)embedding->notes);
}

static void describe_result(JsonObject *object, const KsResult *result, KsLabelKind kind) {
  const KsScores *scores = &result->scores;
  json_object_set_string_member(object, "method", result->method);
  describe_errors(object, scores->errors, kind);
  describe_errors(ks_json_add_object(object, "plane"), result->plane_errors, kind);
  for (KsScore score = KS_SCORE_TRUST; score < KS_SCORE_COUNT; score++)
    ks_json_set_number(object, ks_score_get_name(score, kind)->key,
                       ks_score_get_value(score, scores, result->seconds));
  describe_sample(object, "sampled", scores->sampled);
  describe_sample(object, "hsic_sampled", scores->hsic_sampled);
  describe_caution(object, find_caution(result));
  if (result->own_features)
    describe_errors(ks_json_add_object(object, "original_space"), result->original, kind);
  if (result->error)
    json_object_set_string_member(object, "failure", result->error->message);
  else
    describe_fit(object, result->embedding);
}

static void describe_estimate(JsonObject *object, const char *stem, KsEstimate estimate) {
  g_autofree char *mean = g_strconcat(stem, "_mean", NULL),
                  *interval = g_strconcat(stem, "_interval", NULL);
  ks_json_set_number(object, mean, estimate.mean);
  if (isnan(estimate.mean)) {
    json_object_set_null_member(object, interval);
    return;
  }
  JsonArray *ends = ks_json_add_array(object, interval);
  json_array_add_element(ends, ks_json_new_number(estimate.low));
  json_array_add_element(ends, ks_json_new_number(estimate.high));
}

static void describe_repeats(JsonObject *object, const KsRepeats *comparison, gsize index,
                             KsLabelKind kind) {
  for (KsLabelKind each = KS_LABELS_CLASS; each <= KS_LABELS_NUMBER; each++) {
    KsEstimate none = {NAN, NAN, NAN};
    describe_estimate(object, ks_score_get_name(KS_SCORE_HELD_OUT, each)->key,
                      each == kind ? comparison->estimates[index] : none);
  }
  describe_estimate(object, "difference", comparison->differences[index]);
  JsonArray *errors = ks_json_add_array(object, "repeats");
  for (gsize round = 0; round < comparison->errors->columns; round++)
    json_array_add_element(errors,
                           ks_json_new_number(ks_dense_row(comparison->errors, index)[round]));
}

void ks_report_print_json(const KsProblem *problem, const KsBaselines *baselines,
                          const KsResult *results, gsize count, const KsRepeats *comparison) {
  KsLabelKind kind = problem->labels->kind;
  g_autoptr(JsonObject) root = json_object_new();
  JsonArray *array = ks_json_add_array(root, "results");
  for (gsize i = 0; i < count; i++) {
    JsonObject *object = ks_json_add_element(array);
    describe_result(object, &results[i], kind);
    json_object_set_string_member(
        object, "standing",
        ks_standing_get_name(comparison ? comparison->standings[i] : results[i].standing));
    if (comparison)
      describe_repeats(object, comparison, i, kind);
  }
  JsonObject *original = ks_json_add_object(root, "original_space");
  describe_errors(original, baselines->original, kind);
  describe_sample(original, "sampled", baselines->sampled);
  ks_json_set_number(original, "hsic", baselines->hsic);
  describe_sample(original, "hsic_sampled", baselines->hsic_sampled);
  describe_errors(ks_json_add_object(root, "guessing"), baselines->guessing, kind);
  ks_json_print(root);
  print_cautions(results, count);
}
