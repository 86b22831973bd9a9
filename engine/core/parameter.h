/* A method's parameter, declared once. Sliders, parsing, help and the reference come from it. */
#pragma once

#include "engine/core/problem.h"

typedef enum { KS_PARAMETER_REAL, KS_PARAMETER_INTEGER, KS_PARAMETER_CHOICE } KsParameterType;

typedef enum {
  KS_SLIDER_LINEAR,
  KS_SLIDER_LOG,
  KS_SLIDER_LOG_ODDS, /* From 0 to 1, stretched close to both, with a stop at each. */
  KS_SLIDER_LOG_REST, /* Below 1, and logarithmic in what is left of it: 50%, 90%, 99%. */
} KsSliderScale;

typedef struct {
  double minimum, maximum;
} KsRange;

typedef struct {
  const char *name;           /* As typed in a spec. */
  const char *title;          /* Beside the slider. */
  const char *help;           /* One sentence. */
  const char *const *choices; /* NULL-terminated. A choice's value is its index. */
  double initial;             /* NaN when the method works it out; the help then says how. */
  /* Another default, which holds while the choice called `when` is one of `is`. */
  struct {
    const char *when, *is;
    double initial;
  } otherwise;
  KsRange allowed; /* What may be typed. */
  KsRange slider;  /* What may be dragged; the allowed range if left out. */
  void (*fit_slider)(const KsShape *shape, KsRange *slider); /* Suits it to the data. */
  KsParameterType type;
  KsSliderScale scale;
  gboolean percent; /* A fraction that the window shows as a percentage. */
  gboolean main;    /* On the panel itself: the first two that apply are. */
  /* It applies only while the choice called `when` is one of `is`, as in "gaussian|laplacian". */
  const char *when, *is;
  const char *instead_of;     /* The parameter that it overrides; giving both is bad usage. */
  const char *needs_features; /* The choices that distances alone cannot serve, or NULL. */
} KsParameter;

/* The number of axes, for a method that can give any. */
extern const KsParameter ks_parameter_dims;

/* The slider's ends for this data. */
KsRange ks_parameter_get_slider(const KsParameter *parameter, const KsShape *shape);

/* The value at `position` along a slider, from 0 to 1, rounded to a few digits. */
double ks_parameter_value_at(const KsParameter *parameter, KsRange slider, double position);

/* Where `value` lies along a slider, held to 0 to 1. */
double ks_parameter_position_of(const KsParameter *parameter, KsRange slider, double value);

/* Reads a value in any locale and letter case, or sets a KS_ERROR_USAGE that says what is allowed.
 */
gboolean ks_parameter_parse(const KsParameter *parameter, const char *text, double *value,
                            GError **error);

/* The shortest text that parses back to `value`. */
char *ks_parameter_format(const KsParameter *parameter, double value);

/* What may be typed, as in "a number from 0 to 1" or "rbf, rsf or linear". */
char *ks_parameter_describe_values(const KsParameter *parameter);
