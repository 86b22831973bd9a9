#include "ui/plot/loadings.h"

#include "ui/plot/biplot.h"
#include "ui/plot/heat.h"
#include "ui/plot/text.h"

#include <math.h>

#define GAP 10.0
#define LINE_HEIGHT 16.0
#define WORDS 6
#define WORDS_HEIGHT ((WORDS + 1) * LINE_HEIGHT + 2)
#define BIPLOT_SHAPE 0.8

static const char *const ends[2][2] = {{"Left", "Right"}, {"Down", "Up"}};

typedef enum { FORM_IMAGES, FORM_WORDS, FORM_ARROWS } Form;

static Form get_form(const KsLoadings *loadings) {
  const KsDataset *dataset = loadings->prepared->table;
  if (dataset->image.width * dataset->image.height == loadings->weights->columns)
    return FORM_IMAGES;
  return dataset->words ? FORM_WORDS : FORM_ARROWS;
}

static void clear_loadings(gpointer data) {
  KsLoadings *loadings = data;
  ks_shared_unref(loadings->prepared);
  ks_shared_unref(loadings->weights);
}

KsLoadings *ks_loadings_new(const KsPrepared *prepared, const KsEmbedding *embedding,
                            const KsPlane *plane, KsOrientation turn) {
  const KsDense *all = embedding->loadings;
  KsLoadings *loadings = ks_shared_new(sizeof *loadings, clear_loadings);
  *loadings = (KsLoadings){ks_shared_ref(prepared), ks_dense_new(2, all->rows)};
  for (gsize k = 0; k < all->rows; k++) {
    double place[3];
    ks_plane_place(plane, ks_dense_row(all, k), all->columns, place);
    double u = place[KS_ACROSS], v = place[KS_UP];
    ks_dense_row(loadings->weights, 0)[k] = turn.xx * u + turn.xy * v;
    ks_dense_row(loadings->weights, 1)[k] = turn.yx * u + turn.yy * v;
  }
  return loadings;
}

const char *ks_loadings_describe(const KsLoadings *loadings) {
  const KsImageShape *image = &loadings->prepared->table->image;
  switch (get_form(loadings)) {
  case FORM_IMAGES:
    return image->ink_is_high ? "Which way ink in each pixel moves a point."
                              : "Which way light in each pixel moves a point.";
  case FORM_WORDS:
    return "The words that move a point furthest each way.";
  default:
    return loadings->weights->columns > KS_BIPLOT_ARROWS
               ? "Which way more of a feature moves a point. Only the longest arrows are drawn."
               : "Which way more of a feature moves a point.";
  }
}

static double get_half(double width) {
  return floor((width - GAP) / 2);
}

static double get_image_scale(const KsImageShape *shape, double width) {
  return get_half(width) / (double)MAX(shape->width, shape->height);
}

double ks_loadings_get_height(const KsLoadings *loadings, double width) {
  const KsImageShape *shape = &loadings->prepared->table->image;
  switch (get_form(loadings)) {
  case FORM_IMAGES:
    return ceil(get_image_scale(shape, width) * (double)shape->height) + KS_HEAT_KEY_HEIGHT;
  case FORM_WORDS:
    return 2 * WORDS_HEIGHT + GAP;
  default:
    return round(BIPLOT_SHAPE * width);
  }
}

static KsHeatScale get_scale(const KsLoadings *loadings, gsize direction) {
  KsHeatScale scale = {0, TRUE};
  for (gsize k = 0; k < loadings->weights->columns; k++)
    scale.limit = fmax(scale.limit, fabs(ks_dense_row(loadings->weights, direction)[k]));
  return scale;
}

static void draw_image(const KsLoadings *loadings, gsize direction, double width, gboolean dark,
                       cairo_t *cr) {
  const KsImageShape *shape = &loadings->prepared->table->image;
  const double *weights = ks_dense_row(loadings->weights, direction);
  g_autoptr(KsDense) pixels = ks_dense_new(shape->height, shape->width);
  for (gsize y = 0; y < shape->height; y++)
    for (gsize x = 0; x < shape->width; x++)
      ks_dense_row(pixels, y)[x] =
          weights[shape->column_major ? x * shape->height + y : y * shape->width + x];
  double half = get_half(width), left = direction ? width - half : 0;
  double across = get_image_scale(shape, width) * (double)shape->width;
  double height = get_image_scale(shape, width) * (double)shape->height;
  KsHeatScale scale = get_scale(loadings, direction);
  ks_heat_draw(pixels, scale, (cairo_rectangle_t){left + (half - across) / 2, 0, across, height},
               dark, cr);
  ks_heat_draw_key(scale, ends[direction][0], ends[direction][1],
                   (cairo_rectangle_t){left, height, half, 0}, dark, cr);
}

/* Writes the features of the `wanted` greatest positive sizes, falling, and returns how many. */
static gsize find_greatest(const double *sizes, gsize count, double sign, gsize wanted,
                           gsize *features) {
  gsize found = 0;
  for (gsize k = 0; k < count; k++) {
    if (sign * sizes[k] <= (found == wanted ? sign * sizes[features[found - 1]] : 0))
      continue;
    found = MIN(found + 1, wanted);
    gsize place = found - 1;
    for (; place > 0 && sign * sizes[features[place - 1]] < sign * sizes[k]; place--)
      features[place] = features[place - 1];
    features[place] = k;
  }
  return found;
}

static char *name_feature(const KsLoadings *loadings, gsize feature) {
  GStrv names = loadings->prepared->recipe->feature_names;
  return names ? g_strdup(names[feature]) : g_strdup_printf("Feature %zu", feature + 1);
}

/* Two columns, with bars that grow outwards from between them. */
static void draw_words(const KsLoadings *loadings, gsize direction, double width, gboolean dark,
                       cairo_t *cr) {
  const double *weights = ks_dense_row(loadings->weights, direction);
  KsHeatScale scale = get_scale(loadings, direction);
  double top = (double)direction * (WORDS_HEIGHT + GAP), reach = width / 2 - 1;
  for (int end = 0; end < 2; end++) {
    double sign = end ? 1 : -1, x = width / 2 + sign;
    KsTextStyle style = {11.5, ks_palette_ink(dark), 0.75, TRUE, 1 - end, 0.5, .width = reach - 8};
    ks_text_draw(ends[direction][end], style, x + 5 * sign, top + LINE_HEIGHT / 2, cr);
    style.bold = FALSE;
    style.opacity = 1;
    gsize features[WORDS];
    gsize count = find_greatest(weights, loadings->weights->columns, sign, WORDS, features);
    for (gsize k = 0; k < count; k++) {
      double y = top + 2 + (double)(k + 1) * LINE_HEIGHT;
      ks_colour_use(ks_heat_colour(scale, sign * scale.limit / 2, dark), dark ? 0.7 : 0.5, cr);
      cairo_rectangle(cr, x, y, reach * weights[features[k]] / scale.limit, LINE_HEIGHT - 1);
      cairo_fill(cr);
      g_autofree char *word = name_feature(loadings, features[k]);
      ks_text_draw(word, style, x + 5 * sign, y + LINE_HEIGHT / 2 - 1, cr);
    }
  }
}

static void draw_arrows(const KsLoadings *loadings, double width, gboolean dark, cairo_t *cr) {
  gsize all = loadings->weights->columns, features[KS_BIPLOT_ARROWS];
  const double *x = ks_dense_row(loadings->weights, 0), *y = ks_dense_row(loadings->weights, 1);
  g_autofree double *lengths = g_new(double, all);
  for (gsize k = 0; k < all; k++)
    lengths[k] = x[k] * x[k] + y[k] * y[k];
  gsize count = find_greatest(lengths, all, 1, KS_BIPLOT_ARROWS, features);
  g_auto(GStrv) names = g_new0(char *, count + 1);
  KsArrow arrows[KS_BIPLOT_ARROWS] = {0};
  for (gsize k = 0; k < count; k++) {
    names[k] = name_feature(loadings, features[k]);
    arrows[k] = (KsArrow){names[k], x[features[k]], y[features[k]]};
  }
  ks_biplot_draw(arrows, count, width, ks_loadings_get_height(loadings, width), dark, cr);
}

void ks_loadings_draw(const KsLoadings *loadings, double width, gboolean dark, cairo_t *cr) {
  Form form = get_form(loadings);
  if (form == FORM_ARROWS)
    draw_arrows(loadings, width, dark, cr);
  for (gsize direction = 0; form != FORM_ARROWS && direction < 2; direction++)
    (form == FORM_IMAGES ? draw_image : draw_words)(loadings, direction, width, dark, cr);
}
