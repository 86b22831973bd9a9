#include "ui/study/experiments/bound.h"

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/output.h"
#include "datasets/options/option-list.h"
#include "engine/theory/bound.h"

#include <string.h>

extern const KsCommand ks_command_bound;

#define MOST_DIMENSIONS 1000000000
/* The rows of one draw, over all the results. */
#define MOST_ROWS 1000000
#define USUAL_DELTA 0.05

typedef struct {
  KsBoundGrid grid;
  KsSpec settings;
  guint64 seed;
  const char *figure; /* NULL for none. */
  gboolean json;
} Request;

static void insert_once(KsLadder *ladder, double value) {
  gsize place = 0;
  while (place < ladder->count && ladder->values[place] < value)
    place++;
  if (place < ladder->count && ladder->values[place] == value)
    return;
  memmove(ladder->values + place + 1, ladder->values + place,
          (ladder->count++ - place) * sizeof(double));
  ladder->values[place] = value;
}

/* Leaves the ladder as it is if `text` is NULL. */
static gboolean parse_ladder(const char *flag, const char *text, KsRange allowed, KsLadder *ladder,
                             GError **error) {
  if (!text)
    return TRUE;
  g_auto(GStrv) words = g_strsplit(text, ",", KS_BOUND_MOST_VALUES + 1);
  if (!words[0] || g_strv_length(words) > KS_BOUND_MOST_VALUES) {
    g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "%s takes from 1 to %d numbers", flag,
                KS_BOUND_MOST_VALUES);
    return FALSE;
  }
  const KsParameter parameter = {flag, .type = KS_PARAMETER_INTEGER, .allowed = allowed};
  ladder->count = 0;
  for (char **word = words; *word; word++) {
    double value;
    if (!ks_parameter_parse(&parameter, g_strstrip(*word), &value, error))
      return FALSE;
    insert_once(ladder, value);
  }
  return TRUE;
}

static gboolean parse_setting(KsSpec *settings, const char *name, const char *text,
                              GError **error) {
  g_autofree char *flag = g_strconcat("--", name, NULL);
  KsParameter parameter = *ks_spec_find(settings, name);
  parameter.name = flag;
  double value = parameter.initial;
  if (text && !ks_parameter_parse(&parameter, text, &value, error))
    return FALSE;
  ks_spec_set(settings, name, value);
  return TRUE;
}

static gboolean check_work(const KsBoundGrid *grid, GError **error) {
  double rows = 0;
  for (gsize m = 0; m < grid->samples.count; m++)
    rows += grid->samples.values[m] * (double)grid->dimensions.count;
  if (rows > MOST_ROWS)
    g_set_error(
        error, KS_ERROR, KS_ERROR_USAGE,
        "The sum of --samples times the number of --dimensions is %.0f, and the limit is %d", rows,
        MOST_ROWS);
  return rows <= MOST_ROWS;
}

static void add_row(KsTextTable *table, JsonArray *results, KsBoundCase bound, const KsDense *gaps,
                    double delta) {
  double usual = ks_bound_quantile(gaps, USUAL_DELTA), chosen = ks_bound_quantile(gaps, delta);
  JsonObject *result = ks_json_add_element(results);
  json_object_set_int_member(result, "dimension", (gint64)bound.dimension);
  json_object_set_int_member(result, "samples", (gint64)bound.samples);
  ks_json_set_number(result, "gap_95", usual);
  ks_json_set_number(result, "gap", chosen);
  ks_text_table_add(table, "%zu", bound.dimension);
  ks_text_table_add(table, "%zu", bound.samples);
  ks_text_table_add(table, "%#.3g", chosen);
}

static gboolean report(KsContext *context, const Request *request, KsTextTable *table,
                       JsonObject *object) {
  const KsBoundGrid *grid = &request->grid;
  double delta = ks_spec_get(&request->settings, "delta");
  KsNoise noise = (KsNoise)ks_spec_get(&request->settings, "noise");
  JsonArray *results = ks_json_add_array(object, "results");
  ks_json_set_number(object, "delta", delta);
  ks_json_set_value(object, "noise", &ks_parameter_bound_noise, noise);
  json_object_set_int_member(object, "draws", KS_BOUND_DRAWS);
  ks_text_table_add(table, "dimension");
  ks_text_table_add(table, "samples");
  ks_text_table_add(table, "gap (%.3g%% quantile)", 100 * (1 - delta));
  for (gsize d = 0; d < grid->dimensions.count; d++)
    for (gsize m = 0; m < grid->samples.count; m++) {
      KsBoundCase bound = {(gsize)grid->dimensions.values[d], (gsize)grid->samples.values[m], noise,
                           request->seed};
      g_autoptr(KsDense) gaps = ks_bound_get_gaps(context, bound);
      if (!gaps)
        return FALSE;
      add_row(table, results, bound, gaps, delta);
    }
  return TRUE;
}

typedef struct {
  const Request *request;
  KsTextTable *table;
  JsonObject *object;
  KsFindings *findings;
} Work;

static gboolean compute(KsContext *context, gpointer data) {
  Work *work = data;
  const Request *request = work->request;
  KsTrial trial = {context, request->settings, request->seed, .show = ks_findings_keep,
                   .data = &work->findings};
  return report(context, request, work->table, work->object) &&
         (!request->figure || ks_bound_chart(&trial, &request->grid));
}

static gboolean answer(const Request *request, GError **error) {
  g_autoptr(KsTextTable) table = ks_text_table_new();
  g_autoptr(JsonObject) object = json_object_new();
  Work work = {request, table, object, NULL};
  gboolean computed = ks_console_run("bound", compute, &work, error);
  g_autoptr(KsFindings) findings = work.findings;
  if (!computed)
    return FALSE;
  if (request->json)
    ks_json_print(object);
  else
    ks_text_table_print(table, "rrr");
  return !request->figure || ks_findings_write(findings, request->figure, error);
}

static gboolean run(char **argv, GError **error) {
  g_auto(KsArguments) arguments = {0};
  g_autofree char *dimensions = NULL, *samples = NULL, *delta = NULL, *noise = NULL, *seed = NULL,
                  *figure = NULL;
  Request request = {ks_bound_usual_grid, .settings = ks_spec_new(&ks_experiment_bound.about)};
  const GOptionEntry entries[] = {
      {"dimensions", 0, 0, G_OPTION_ARG_STRING, &dimensions,
       "The rows' dimensions (default: 20,200,2000)", "D,…"},
      {"samples", 0, 0, G_OPTION_ARG_STRING, &samples,
       "The sample sizes (default: 10,30,100,300,1000,3000)", "M,…"},
      {"delta", 0, 0, G_OPTION_ARG_STRING, &delta,
       "Report the 1 − P quantile of the gap (default: 0.05)", "P"},
      {"noise", 0, 0, G_OPTION_ARG_STRING, &noise,
       "Uniform on the unit sphere (the default), or standard normal", "sphere|normal"},
      {"seed", 0, 0, G_OPTION_ARG_STRING, &seed, ks_option_find("seed")->help, "N"},
      {"figure", 0, 0, G_OPTION_ARG_FILENAME, &figure,
       "Draw the charts in a .png, .svg or .pdf file", "FILE"},
      KS_JSON_OPTION(&request.json),
      G_OPTION_ENTRY_NULL,
  };
  if (!ks_command_parse(&ks_command_bound, argv, entries, &arguments, error) ||
      !parse_ladder("--dimensions", dimensions, (KsRange){1, MOST_DIMENSIONS},
                    &request.grid.dimensions, error) ||
      !parse_ladder("--samples", samples, (KsRange){2, KS_BOUND_MOST_SAMPLES},
                    &request.grid.samples, error) ||
      !parse_setting(&request.settings, "delta", delta, error) ||
      !parse_setting(&request.settings, "noise", noise, error) ||
      !ks_option_set(ks_option_find("seed"), &arguments.data, seed, error) ||
      !check_work(&request.grid, error) || !ks_command_check_figure(&arguments, figure, error))
    return FALSE;
  request.seed = arguments.data.seed;
  request.figure = figure;
  return answer(&request, error);
}

const KsCommand ks_command_bound = {
    .name = "bound",
    .summary = "Measure the gap that KSPCA's generalization bound is about",
    .details =
        "Rows are x = 0.3y·e₁ + 0.7u, for y = ±1 and noise u. The gap is f(U*) − f(Û): how "
        "far the\naxis that SPCA learns from M rows falls short of the best objective, 0.09. "
        "Each result is\na quantile of 200 draws.\n\n"
        "Example:\n  " KS_CLI_NAME " bound --dimensions 20,2000 --noise normal --figure "
        "bound.png",
    .run = run,
};
