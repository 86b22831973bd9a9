#include "ui/plot/captions.h"

#include "datasets/table/local-numbers.h"
#include "datasets/table/text.h"
#include "engine/core/fairness.h"

#include <math.h>

char *ks_caption_value(const KsParameter *parameter, double value) {
  if (isnan(value))
    return g_strdup("auto");
  if (parameter->type != KS_PARAMETER_REAL)
    return ks_parameter_format(parameter, value);
  double shown = parameter->percent ? 100 * value : value;
  /* With its leading zeros, a fourth digit would overrun a slider's entry. */
  return g_strdup_printf("%.*g%s", fabs(shown) < 0.01 ? 3 : 4, shown,
                         parameter->percent ? "%" : "");
}

char *ks_caption_number(double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.6g", number), NULL) == number)
    return ks_number_localise(ks_number_format(number));
  return fabs(number) >= 1000 ? ks_number_localise(ks_number_format(round(number)))
                              : g_strdup_printf("%.4g", number);
}

char *ks_caption_label(const KsSplit *split, gsize point) {
  char *label = ks_split_format_label(split, point);
  return split->labels->numbers ? ks_number_localise(label) : label;
}

/* The first choice that is not at its default, other than `skipped`. */
static char *make_title(const KsSpec *spec, const KsParameter *skipped) {
  for (const KsParameter *const *each = spec->method->parameters; *each; each++) {
    const KsParameter *parameter = *each;
    if (parameter == skipped)
      continue;
    double value = ks_spec_get(spec, parameter->name);
    double initial = ks_spec_get_default(spec, parameter);
    if (parameter->type == KS_PARAMETER_CHOICE && ks_spec_applies(spec, parameter) &&
        !isnan(initial) && value != initial && !ks_spec_is(spec, parameter->name, "yes|no"))
      return g_strdup_printf("%s %s", spec->method->title, parameter->choices[(int)value]);
  }
  return g_strdup(spec->method->title);
}

char *ks_caption_title(const KsSpec *spec) {
  return make_title(spec, NULL);
}

char *ks_caption_title_without_variant(const KsSpec *spec) {
  return make_title(spec, &ks_parameter_variant);
}

char *ks_caption_settings(const KsSpec *spec, const KsSpec *used) {
  GString *text = g_string_new(NULL);
  for (const KsParameter *const *each = spec->method->parameters; *each; each++) {
    const KsParameter *parameter = *each;
    if (!ks_spec_applies(spec, parameter) ||
        !(parameter->main || parameter == &ks_parameter_variant ||
          ks_spec_is_given(spec, parameter->name)))
      continue;
    g_autofree char *value = ks_caption_value(parameter, ks_spec_get(used, parameter->name));
    g_string_append_printf(text, "%s%s %s", text->len ? " · " : "", parameter->name, value);
  }
  return g_string_free(text, FALSE);
}

char *ks_caption_r2(double r2) {
  return g_strdup_printf("R²\u00a0%s%.2f", r2 <= -0.005 ? "−" : "", fabs(r2));
}

char *ks_caption_errors(KsErrors errors, KsLabelKind kind) {
  g_autofree char *training = ks_score_format(KS_SCORE_TRAINING, kind, errors.training);
  g_autofree char *held_out = ks_score_format(KS_SCORE_TRAINING, kind, errors.held_out);
  const char *mark = errors.estimated ? "≈" : "";
  GString *text = g_string_new(NULL);
  if (!isnan(errors.training))
    g_string_printf(text, "%s\u00a0%s%s", kind == KS_LABELS_NUMBER ? "RMSE" : "Error", mark,
                    training);
  if (text->len && !isnan(errors.held_out))
    g_string_append_printf(text, "\u00a0· held\u00a0out\u00a0%s%s", mark, held_out);
  if (text->len && !isnan(errors.held_out_r2)) {
    g_autofree char *r2 = ks_caption_r2(errors.held_out_r2);
    g_string_append_printf(text, "\u00a0· %s", r2);
  }
  return g_string_free(text, FALSE);
}

char *ks_caption_picture_errors(const KsEmbedding *embedding, KsErrors plane, KsErrors all) {
  KsLabelKind kind = embedding->problem->labels->kind;
  if (isnan(plane.training) || !ks_embedding_has_more_axes(embedding))
    return ks_caption_errors(plane, kind);
  g_autofree char *headline = ks_caption_errors(plane, kind);
  gboolean tested = !isnan(all.held_out);
  g_autofree char *error =
      !isnan(all.held_out_r2)
          ? ks_caption_r2(all.held_out_r2)
          : ks_score_format(KS_SCORE_TRAINING, kind, tested ? all.held_out : all.training);
  return g_strdup_printf("%s (%s\u00a0in\u00a0%zu\u00a0axes)", headline, error,
                         embedding->coordinates->columns);
}
