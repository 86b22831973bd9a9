#include "engine/runner/slider-stops.h"

#include "engine/routines/algebra/narrow.h"

#include <cblas.h>
#include <math.h>

/* Fewer rows are previewed within a frame anyway. */
#define FEWEST_ROWS 1000
#define MOST_COORDINATES 250000
/* Stops to a slider's length. An optimisation costs more, and changes more slowly. */
#define CLOSED_FORM_STOPS 24
#define OPTIMISED_STOPS 8
#define OPTIMISED_STEPS 12

typedef struct {
  const KsParameter *parameter;
  KsRange slider;
  GPtrArray *pictures; /* In the slider's order. */
} Track;

struct KsSliderStops {
  KsEmbedding *origin;
  GArray *tracks;
};

static void clear_track(gpointer data) {
  g_ptr_array_unref(((Track *)data)->pictures);
}

static void clear_stops(gpointer data) {
  KsSliderStops *stops = data;
  ks_shared_unref(stops->origin);
  g_array_unref(stops->tracks);
}

static double get_value(const Track *track, guint index) {
  const KsEmbedding *picture = track->pictures->pdata[index];
  return ks_spec_get(&picture->used, track->parameter->name);
}

static double get_position(const Track *track, guint index) {
  return ks_parameter_position_of(track->parameter, track->slider, get_value(track, index));
}

/* The track along which the origin's settings become these, or NULL. */
static const Track *find_track(const KsSliderStops *stops, const KsProblem *problem,
                               const KsSpec *spec) {
  if (!stops || stops->origin->problem != problem || stops->origin->spec.method != spec->method)
    return NULL;
  for (guint i = 0; i < stops->tracks->len; i++) {
    const Track *track = &g_array_index(stops->tracks, Track, i);
    KsSpec moved = stops->origin->spec;
    ks_spec_set(&moved, track->parameter->name, ks_spec_get(spec, track->parameter->name));
    if (ks_spec_equal(&moved, spec))
      return track;
  }
  return NULL;
}

static void add_track(KsSliderStops *stops, const KsParameter *parameter) {
  Track track = {parameter, ks_parameter_get_slider(parameter, &stops->origin->problem->shape),
                 g_ptr_array_new_with_free_func(ks_shared_unref)};
  g_ptr_array_add(track.pictures, ks_shared_ref(stops->origin));
  g_array_append_val(stops->tracks, track);
}

KsSliderStops *ks_slider_stops_new(const KsEmbedding *origin, const KsSliderStops *former) {
  const KsMethod *method = origin->spec.method;
  const KsDense *places = origin->coordinates;
  if (!method->blends_previews || !method->blends_previews(&origin->spec) ||
      places->rows < FEWEST_ROWS || places->rows * places->columns > MOST_COORDINATES)
    return NULL;
  /* An optimisation's stops carry on from its own layout, which a new fit rearranges. */
  if (!method->step && find_track(former, origin->problem, &origin->spec))
    return ks_shared_ref(former);
  KsSliderStops *stops = ks_shared_new(sizeof *stops, clear_stops);
  *stops = (KsSliderStops){ks_shared_ref(origin), g_array_new(FALSE, FALSE, sizeof(Track))};
  g_array_set_clear_func(stops->tracks, clear_track);
  for (const KsParameter *const *each = method->parameters; *each; each++)
    if ((*each)->main && ks_spec_applies(&origin->spec, *each) &&
        !isnan(ks_spec_get(&origin->used, (*each)->name)))
      add_track(stops, *each);
  return stops;
}

static KsEmbedding *fit_stop(KsContext *context, const KsSpec *spec, const KsEmbedding *last) {
  g_autoptr(KsFit) fit = ks_fit_start(context, last->problem, spec, last);
  for (int step = 0; fit && step < OPTIMISED_STEPS && !fit->finished; step++)
    if (!ks_fit_step(fit))
      return NULL;
  KsEmbedding *picture = fit ? ks_fit_take_embedding(fit) : NULL;
  if (picture)
    g_clear_pointer(&picture->model, ks_shared_unref);
  return picture;
}

/* Adds a stop past the track's first (−1) or last (1), unless that is at the slider's end. */
static gboolean extend(KsContext *context, KsSpec spec, const Track *track, int direction) {
  guint end = direction < 0 ? 0 : track->pictures->len - 1;
  double spacing = 1.0 / (spec.method->step ? OPTIMISED_STOPS : CLOSED_FORM_STOPS);
  double position = fmin(fmax(get_position(track, end) + direction * spacing, 0), 1);
  double value = ks_parameter_value_at(track->parameter, track->slider, position);
  if ((value - get_value(track, end)) * direction <= 0)
    return TRUE;
  ks_spec_set(&spec, track->parameter->name, value);
  KsEmbedding *picture = fit_stop(context, &spec, track->pictures->pdata[end]);
  if (picture)
    g_ptr_array_insert(track->pictures, direction < 0 ? 0 : -1, picture);
  return picture != NULL;
}

gboolean ks_slider_stops_fill(KsContext *context, KsSliderStops *stops) {
  for (int round = 0; round <= CLOSED_FORM_STOPS; round++)
    for (guint i = 0; i < stops->tracks->len; i++) {
      const Track *track = &g_array_index(stops->tracks, Track, i);
      if (!extend(context, stops->origin->spec, track, 1) ||
          !extend(context, stops->origin->spec, track, -1))
        return FALSE;
    }
  return TRUE;
}

/* An axis may point either way at each stop. */
static KsDense *mix(const KsDense *first, const KsDense *second, double share) {
  int rows = (int)first->rows, dims = (int)first->columns;
  KsDense *mixed = ks_dense_copy(first);
  ks_narrow_scale(mixed, 1 - share);
  for (int axis = 0; axis < dims; axis++) {
    double agreement = cblas_ddot(rows, first->values + axis, dims, second->values + axis, dims);
    cblas_daxpy(rows, copysign(share, agreement), second->values + axis, dims, mixed->values + axis,
                dims);
  }
  return mixed;
}

KsEmbedding *ks_slider_stops_blend(const KsSliderStops *stops, const KsProblem *problem,
                                   const KsSpec *spec) {
  const Track *track = find_track(stops, problem, spec);
  if (!track)
    return NULL;
  double value = ks_spec_get(spec, track->parameter->name);
  guint above = 1;
  while (above < track->pictures->len && get_value(track, above) < value)
    above++;
  if (above == track->pictures->len || !(value >= get_value(track, 0)) ||
      value < track->slider.minimum || value > track->slider.maximum)
    return NULL;
  double low = get_position(track, above - 1), high = get_position(track, above);
  double position = ks_parameter_position_of(track->parameter, track->slider, value);
  double share = high > low ? (position - low) / (high - low) : 0;
  const KsEmbedding *near = track->pictures->pdata[above - (share < 0.5)];
  const KsEmbedding *far = track->pictures->pdata[above - (share >= 0.5)];
  KsEmbedding *blend = ks_embedding_relabel(near, problem);
  ks_shared_unref(blend->coordinates);
  g_clear_pointer(&blend->model, ks_shared_unref);
  blend->coordinates = mix(near->coordinates, far->coordinates, fmin(share, 1 - share));
  blend->spec = *spec;
  for (int i = 0; spec->method->parameters[i]; i++)
    if (spec->method->parameters[i] == track->parameter)
      blend->used.given[i] = value;
  blend->finished = blend->preview = TRUE;
  return blend;
}
