#include "ui/study/animation.h"

#include "datasets/table/local-numbers.h"
#include "engine/core/fairness.h"
#include "engine/scores/plane-motion.h"
#include "ui/plot/facets.h"

#include <math.h>

#define WIDTH 800
#define SWEPT_FITS 20
#define FRAMES_A_FIT 7
#define STEP_FRAMES 120
#define MOST_TOUR_FRAMES 500
#define RADIANS_A_FRAME 0.03
#define PAUSE_FRAMES 25

typedef struct {
  KsContext *context;
  const KsAnimation *animation;
  const KsEncoder *encoder;
  gpointer movie;
  GByteArray *bytes;
  int height; /* Of the first frame. */
  KsFigurePanel panel;
  KsPanelState view;
  KsPositions *last;
} Recorder;

gboolean ks_animation_check(KsSession *session, KsAnimated subject, GError **error) {
  KsPanel *panel = ks_session_get_active(session);
  const KsEmbedding *embedding = ks_session_get_embedding(session, panel);
  const char *fault = NULL;
  if (!embedding)
    fault = "The panel has no picture";
  else if (subject == KS_ANIMATE_TOUR)
    fault = ks_embedding_has_more_axes(embedding)
                ? NULL
                : "A tour needs more than two axes, as in pca:dims=6";
  else if (ks_panel_get_file(panel))
    fault = "Coordinates from a file cannot be fitted again";
  else if (subject == KS_ANIMATE_STEPS && !ks_spec_shows_steps(&embedding->spec))
    fault = "This fit has no steps to show; UKDR, t-SNE and UMAP have";
  if (fault)
    g_set_error_literal(error, KS_ERROR, KS_ERROR_USAGE, fault);
  return !fault;
}

static void clear_animation(gpointer data) {
  ks_shared_unref(((KsAnimation *)data)->picture);
  ks_shared_unref(((KsAnimation *)data)->prepared);
}

KsAnimation *ks_animation_new(KsSession *session, KsAnimationPlan plan) {
  KsAnimation *animation = ks_shared_new(sizeof *animation, clear_animation);
  *animation = (KsAnimation){plan, ks_captured_figure_new(session, TRUE, WIDTH),
                             ks_shared_ref(ks_panel_get_prepared(ks_session_get_active(session)))};
  animation->picture->appearance.figure.width = 0;
  return animation;
}

static gboolean add_frame(Recorder *recorder, const KsPositions *positions, int frames) {
  KsFigure figure = recorder->animation->picture->figure;
  g_autoptr(KsPositions) shown = ks_facets_arrange(figure.panels->positions->facets, positions);
  KsFigurePanel panel = recorder->panel;
  panel.positions = shown;
  figure.panels = &panel;
  cairo_surface_t *image = ks_figure_draw_image(&figure, &recorder->context->error);
  if (!image)
    return FALSE;
  cairo_surface_flush(image);
  if (!recorder->movie) {
    recorder->height = cairo_image_surface_get_height(image);
    recorder->movie = recorder->encoder->start(WIDTH, recorder->height, recorder->bytes);
  }
  gboolean added = recorder->movie && recorder->height == cairo_image_surface_get_height(image) &&
                   recorder->encoder->add(recorder->movie, image, frames);
  cairo_surface_destroy(image);
  return added ? ks_context_check(recorder->context)
               : ks_context_fail(recorder->context, KS_ERROR_DATA, "A frame could not be encoded");
}

/* Glides to an embedding over `frames`, and stays there for `rest`. */
static gboolean show(Recorder *recorder, const KsEmbedding *embedding, int frames, int rest) {
  const KsPlane *plane = ks_plane_within(&recorder->view.plane, embedding->coordinates->columns);
  plane = plane->count ? &ks_first_plane : plane;
  g_autoptr(KsScoredEmbedding) scored = ks_scored_new(recorder->context, embedding, plane, NAN);
  if (!scored)
    return FALSE;
  g_autoptr(KsPositions) positions =
      recorder->last
          ? ks_positions_new(embedding->coordinates, plane->axes, recorder->last,
                             ks_spec_has_ordered_axes(&embedding->spec) ? KS_ALIGN_FLIP
                                                                        : KS_ALIGN_ROTATE)
          : ks_positions_new_on_plane(embedding->coordinates, plane, recorder->view.orientation);
  recorder->panel.spec = embedding->spec;
  recorder->panel.embedding = embedding;
  recorder->panel.axis_names = NULL;
  recorder->panel.errors = scored->errors;
  recorder->panel.plane_errors = scored->plane_errors;
  for (int frame = 1; recorder->last && frame < frames; frame++) {
    g_autoptr(KsPositions) between =
        ks_positions_blend(recorder->last, positions, (double)frame / frames);
    if (!add_frame(recorder, between, 1))
      return FALSE;
  }
  KS_SHARED_SET(recorder->last, positions);
  return add_frame(recorder, positions, rest);
}

static gboolean record_slider(Recorder *recorder) {
  const KsAnimationPlan *plan = &recorder->animation->plan;
  const KsParameter *parameter = plan->parameter;
  KsSpec spec = recorder->panel.spec;
  double from = plan->range.minimum, to = plan->range.maximum, before = NAN;
  gboolean is_geometric = parameter->scale == KS_SLIDER_LOG && from > 0 && to > 0;
  for (int i = 0; i < SWEPT_FITS; i++) {
    double share = (double)i / (SWEPT_FITS - 1);
    double value = i == SWEPT_FITS - 1 ? to
                   : is_geometric      ? from * pow(to / from, share)
                                       : from + share * (to - from);
    value = parameter->type == KS_PARAMETER_INTEGER ? round(value) : value;
    if (value == before)
      continue;
    ks_context_report(recorder->context, "Recording", share);
    ks_spec_set(&spec, parameter->name, value);
    g_autoptr(KsEmbedding) embedding =
        ks_fit_run(recorder->context, recorder->animation->prepared->problem, &spec);
    if (!embedding ||
        !show(recorder, embedding, FRAMES_A_FIT, i == 0 || value == to ? PAUSE_FRAMES : 1))
      return FALSE;
    before = value;
  }
  return TRUE;
}

static gboolean record_steps(Recorder *recorder) {
  g_autoptr(KsFit) fit = ks_fit_start(recorder->context, recorder->animation->prepared->problem,
                                      &recorder->panel.spec, NULL);
  for (double next = 0; fit;) {
    if (fit->finished || fit->progress >= next) {
      g_autoptr(KsEmbedding) embedding = ks_fit_take_embedding(fit);
      int frames = (int)CLAMP(1 + (fit->progress - next) * STEP_FRAMES, 1, FRAMES_A_FIT);
      if (!embedding || !show(recorder, embedding, frames, fit->finished ? 2 * PAUSE_FRAMES : 1))
        return FALSE;
      next = fit->progress + 1.0 / STEP_FRAMES;
      ks_context_report(recorder->context, "Recording", fit->progress);
    }
    if (fit->finished)
      return TRUE;
    if (!ks_fit_step(fit))
      return FALSE;
  }
  return FALSE;
}

static gboolean record_tour(Recorder *recorder) {
  const KsEmbedding *embedding = recorder->panel.embedding;
  g_autoptr(KsCompass) compass = ks_compass_new(recorder->animation->prepared, embedding);
  KsPlane start = ks_plane_mix(&recorder->view.plane, embedding->coordinates->columns);
  int frames = (int)CLAMP(ks_tour_get_length(&start) / RADIANS_A_FRAME, 1, MOST_TOUR_FRAMES);
  recorder->panel.compass = compass;
  recorder->panel.plane_errors = KS_NO_ERRORS;
  for (int frame = 0; frame <= frames; frame++) {
    KsPlane plane = ks_tour_get_plane(&start, (double)frame / frames);
    g_autoptr(KsPositions) positions =
        ks_positions_new_on_plane(embedding->coordinates, &plane, KS_ORIENTATION_UPRIGHT);
    ks_context_report(recorder->context, "Recording", (double)frame / frames);
    if (!add_frame(recorder, positions, frame == frames ? PAUSE_FRAMES : 1))
      return FALSE;
  }
  return TRUE;
}

static void clear_recording(gpointer data) {
  g_byte_array_unref(((KsRecording *)data)->bytes);
}

KsRecording *ks_animation_record(KsContext *context, const KsAnimation *animation) {
  G_GNUC_UNUSED g_auto(KsPlainNumbers) plain = ks_plain_numbers_begin();
  static gboolean (*const record[])(Recorder *) = {record_slider, record_tour, record_steps};
  const KsFigure *figure = &animation->picture->figure;
  g_autoptr(KsRecording) recording = ks_shared_new(sizeof *recording, clear_recording);
  *recording = (KsRecording){animation->plan.format, g_byte_array_new()};
  Recorder recorder = {context,
                       animation,
                       recording->format == KS_MOVIE_GIF ? &ks_encoder_gif : &ks_encoder_webm,
                       .bytes = recording->bytes,
                       .panel = *figure->panels,
                       .view = *figure->panels->view};
  recorder.view.viewport = KS_VIEWPORT_WHOLE;
  recorder.panel.view = &recorder.view;
  /* These are of the one fit on show. */
  recorder.panel.added = NULL;
  if (animation->plan.subject != KS_ANIMATE_TOUR && recorder.panel.colouring->per_panel)
    recorder.panel.colouring = NULL;
  gboolean recorded = record[animation->plan.subject](&recorder);
  ks_shared_unref(recorder.last);
  if (recorder.movie && !recorder.encoder->finish(recorder.movie) && recorded)
    recorded = ks_context_fail(context, KS_ERROR_DATA, "The animation could not be encoded");
  return recorded ? g_steal_pointer(&recording) : NULL;
}
