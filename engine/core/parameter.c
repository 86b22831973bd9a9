#include "engine/core/parameter.h"

#include "engine/core/context.h"

#include <math.h>
#include <string.h>

/* A log-odds slider spans odds of 1 : 10,000 to 100 : 1, for most change happens close to 0. */
static const KsRange log_odds = {-4 * G_LN10, 2 * G_LN10};

static void fit_dims(const KsShape *shape, KsRange *slider) {
  slider->maximum = MIN(slider->maximum, (double)MIN(shape->features, shape->rows - 1));
}

const KsParameter ks_parameter_dims = {
    .name = "dims",
    .title = "Axes",
    .help = "How many coordinates each row gets.",
    .type = KS_PARAMETER_INTEGER,
    .initial = 2,
    .allowed = {1, 100},
    .slider = {2, 10},
    .fit_slider = fit_dims,
};

KsRange ks_parameter_get_slider(const KsParameter *parameter, const KsShape *shape) {
  KsRange slider = parameter->slider;
  if (slider.minimum == slider.maximum)
    slider = parameter->allowed;
  if (parameter->fit_slider)
    parameter->fit_slider(shape, &slider);
  slider.minimum = CLAMP(slider.minimum, parameter->allowed.minimum, parameter->allowed.maximum);
  slider.maximum = CLAMP(slider.maximum, slider.minimum, parameter->allowed.maximum);
  return slider;
}

static double round_to_digits(double value, const char *format) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, value), NULL);
}

double ks_parameter_value_at(const KsParameter *parameter, KsRange slider, double position) {
  if (parameter->scale == KS_SLIDER_LOG_REST) {
    double most = 1 - slider.minimum, rest = most * pow((1 - slider.maximum) / most, position);
    return round_to_digits(1 - round_to_digits(rest, "%.2g"), "%.15g");
  }
  double value = slider.minimum + position * (slider.maximum - slider.minimum);
  if (parameter->scale == KS_SLIDER_LOG)
    value = slider.minimum * pow(slider.maximum / slider.minimum, position);
  else if (parameter->scale == KS_SLIDER_LOG_ODDS && position > 0 && position < 1)
    value = 1 / (1 + exp(-log_odds.minimum - position * (log_odds.maximum - log_odds.minimum)));
  value = parameter->type == KS_PARAMETER_REAL ? round_to_digits(value, "%.3g") : round(value);
  return CLAMP(value, parameter->allowed.minimum, parameter->allowed.maximum);
}

double ks_parameter_position_of(const KsParameter *parameter, KsRange slider, double value) {
  if (!(value > slider.minimum))
    return 0;
  if (value >= slider.maximum)
    return 1;
  if (parameter->scale == KS_SLIDER_LOG)
    return log(value / slider.minimum) / log(slider.maximum / slider.minimum);
  if (parameter->scale == KS_SLIDER_LOG_REST)
    return log((1 - value) / (1 - slider.minimum)) /
           log((1 - slider.maximum) / (1 - slider.minimum));
  if (parameter->scale == KS_SLIDER_LINEAR)
    return (value - slider.minimum) / (slider.maximum - slider.minimum);
  double position =
      (log(value / (1 - value)) - log_odds.minimum) / (log_odds.maximum - log_odds.minimum);
  return CLAMP(position, 0, 1);
}

static gboolean read_value(const KsParameter *parameter, const char *text, double *value) {
  if (parameter->type == KS_PARAMETER_CHOICE) {
    for (int i = 0; parameter->choices[i]; i++) {
      *value = i;
      if (g_ascii_strcasecmp(text, parameter->choices[i]) == 0)
        return TRUE;
    }
    return FALSE;
  }
  char *end;
  *value = g_ascii_strtod(text, &end);
  if (end == text)
    return FALSE;
  if (parameter->percent && strcmp(end, "%") == 0)
    *value = round_to_digits(*value / 100, "%.15g");
  else if (*end)
    return FALSE;
  return *value >= parameter->allowed.minimum && *value <= parameter->allowed.maximum &&
         (parameter->type == KS_PARAMETER_REAL || *value == floor(*value));
}

gboolean ks_parameter_parse(const KsParameter *parameter, const char *text, double *value,
                            GError **error) {
  g_autofree char *trimmed = g_strstrip(g_strdup(text));
  if (read_value(parameter, trimmed, value))
    return TRUE;
  g_autofree char *allowed = ks_parameter_describe_values(parameter);
  g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "%s must be %s, not “%s”", parameter->name, allowed,
              trimmed);
  return FALSE;
}

char *ks_parameter_format(const KsParameter *parameter, double value) {
  if (parameter->type == KS_PARAMETER_CHOICE)
    return g_strdup(parameter->choices[(int)value]);
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  const char *format = round_to_digits(value, "%.15g") == value ? "%.15g" : "%.17g";
  return g_strdup(g_ascii_formatd(text, sizeof text, format, value));
}

char *ks_parameter_describe_values(const KsParameter *parameter) {
  if (parameter->type == KS_PARAMETER_CHOICE) {
    GString *list = g_string_new(parameter->choices[0]);
    for (const char *const *choice = parameter->choices + 1; *choice; choice++)
      g_string_append_printf(list, "%s%s", choice[1] ? ", " : " or ", *choice);
    return g_string_free(list, FALSE);
  }
  return g_strdup_printf("a %snumber from %.15g to %.15g",
                         parameter->type == KS_PARAMETER_INTEGER ? "whole " : "",
                         parameter->allowed.minimum, parameter->allowed.maximum);
}
