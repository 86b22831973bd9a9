#include "ui/plot/compass.h"

#include "datasets/groups/features.h"
#include "engine/methods/registry.h"
#include "ui/plot/text.h"

#include <math.h>
#include <string.h>

#define NAMED_ARROWS 5
#define NAMED_PARTS 2
#define LEAST_PART 0.05
#define SHORTEST_NAMED 0.2
#define REACH 9.0
#define TEXT_SIZE 9.5

static void clear_compass(gpointer data) {
  KsCompass *compass = data;
  for (gsize i = 0; i < compass->count; i++)
    g_free(compass->names[i]);
}

/* “PC 1 · 14% of variance” is “PC 1”. */
static char *shorten(const char *name) {
  const char *rest = strstr(name, " · ");
  return rest ? g_strndup(name, rest - name) : g_strdup(name);
}

/* Takes the largest of the sizes out of the running. */
static gsize take_largest(double *sizes, gsize count, double *size) {
  gsize largest = 0;
  for (gsize i = 1; i < count; i++)
    largest = sizes[i] > sizes[largest] ? i : largest;
  *size = sizes[largest];
  sizes[largest] = -1;
  return largest;
}

static void point_to_features(KsCompass *compass, const KsPrepared *prepared,
                              const KsDense *loadings) {
  gsize dims = MIN(loadings->columns, KS_PLANE_AXES);
  g_autofree double *lengths = g_new0(double, loadings->rows);
  for (gsize feature = 0; feature < loadings->rows; feature++)
    for (gsize k = 0; k < dims; k++)
      lengths[feature] = hypot(lengths[feature], ks_dense_row(loadings, feature)[k]);
  for (double length = 0, longest = 0; compass->count < KS_PLANE_AXES; compass->count++) {
    gsize feature = take_largest(lengths, loadings->rows, &length);
    if (!(length > 0))
      break;
    longest = fmax(longest, length);
    compass->names[compass->count] = ks_feature_get_name(prepared, feature);
    compass->lengths[compass->count] = length / longest;
    for (gsize k = 0; k < dims; k++)
      compass->directions[compass->count][k] = ks_dense_row(loadings, feature)[k] / length;
  }
}

KsCompass *ks_compass_new(const KsPrepared *prepared, const KsEmbedding *embedding) {
  KsCompass *compass = ks_shared_new(sizeof *compass, clear_compass);
  /* Single pixels make poor landmarks. */
  if (embedding->loadings && !prepared->table->image.width) {
    point_to_features(compass, prepared, embedding->loadings);
    return compass;
  }
  compass->count = MIN(embedding->coordinates->columns, KS_PLANE_AXES);
  for (gsize k = 0; k < compass->count; k++) {
    compass->names[k] = shorten(embedding->axis_names[k]);
    compass->directions[k][k] = compass->lengths[k] = 1;
  }
  return compass;
}

KsMapping ks_compass_get_mapping(double width, double height) {
  double radius = CLAMP(fmin(width, height) / 7, 24, 56);
  return (KsMapping){radius, 34 + radius, height - 34 - radius};
}

static KsPoint find_tip(const KsCompass *compass, const KsPlane *plane, gsize arrow) {
  double place[3];
  ks_plane_place(plane, compass->directions[arrow], KS_PLANE_AXES, place);
  return (KsPoint){(float)(place[0] * compass->lengths[arrow]),
                   (float)(place[1] * compass->lengths[arrow])};
}

gssize ks_compass_pick(const KsCompass *compass, const KsPlane *plane, KsMapping circle,
                       KsPoint at) {
  gssize picked = -1;
  double nearest = REACH;
  for (gsize arrow = 0; arrow < compass->count; arrow++) {
    KsPoint tip = ks_mapping_apply(circle, find_tip(compass, plane, arrow));
    if (hypotf(tip.x - at.x, tip.y - at.y) < nearest) {
      nearest = hypotf(tip.x - at.x, tip.y - at.y);
      picked = (gssize)arrow;
    }
  }
  return picked;
}

/* The longest arrows are named, unless the name would cover another. */
static void draw_names(const KsCompass *compass, const KsPlane *plane, KsMapping circle,
                       gboolean dark, cairo_t *cr) {
  double lengths[KS_PLANE_AXES] = {0}, length = 0;
  for (gsize arrow = 0; arrow < compass->count; arrow++)
    lengths[arrow] = hypotf(find_tip(compass, plane, arrow).x, find_tip(compass, plane, arrow).y);
  cairo_region_t *taken = cairo_region_create();
  for (int named = 0; named < NAMED_ARROWS; named++) {
    gsize arrow = take_largest(lengths, compass->count, &length);
    if (length < SHORTEST_NAMED)
      break;
    KsPoint tip = find_tip(compass, plane, arrow), at = ks_mapping_apply(circle, tip);
    KsTextStyle style = {TEXT_SIZE,
                         ks_palette_ink(dark),
                         0.9,
                         .anchor_y = 0.5,
                         .width = 90,
                         .halo = 1.5,
                         .halo_colour = ks_palette_paper(dark)};
    double width = ks_text_measure(compass->names[arrow], style, cr), across = tip.x / length;
    double x = fmax(at.x + 5 * across - width * (1 - across) / 2, 22),
           y = at.y - 8 * tip.y / length;
    cairo_rectangle_int_t box = {(int)x, (int)y, (int)width + 2, (int)TEXT_SIZE + 1};
    if (cairo_region_contains_rectangle(taken, &box) != CAIRO_REGION_OVERLAP_OUT)
      continue;
    cairo_region_union_rectangle(taken, &box);
    ks_text_draw(compass->names[arrow], style, x, y, cr);
  }
  cairo_region_destroy(taken);
}

void ks_compass_draw(const KsCompass *compass, const KsPlane *plane, KsMapping circle,
                     gboolean dark, cairo_t *cr) {
  cairo_arc(cr, circle.x, circle.y, circle.scale, 0, 2 * G_PI);
  ks_colour_use(ks_palette_paper(dark), 0.75, cr);
  cairo_fill_preserve(cr);
  ks_colour_use(ks_palette_ink(dark), 0.2, cr);
  cairo_set_line_width(cr, 1);
  cairo_stroke(cr);
  ks_colour_use(ks_palette_ink(dark), 0.6, cr);
  for (gsize arrow = 0; arrow < compass->count; arrow++) {
    KsPoint tip = ks_mapping_apply(circle, find_tip(compass, plane, arrow));
    cairo_move_to(cr, circle.x, circle.y);
    cairo_line_to(cr, tip.x, tip.y);
    cairo_stroke(cr);
    cairo_arc(cr, tip.x, tip.y, 2.2, 0, 2 * G_PI);
    cairo_fill(cr);
  }
  draw_names(compass, plane, circle, dark, cr);
}

char *ks_plane_name_side(const KsPlane *plane, int side, GStrv axis_names) {
  double sizes[KS_PLANE_AXES] = {0}, size = 0;
  gsize count = MIN(plane->count, g_strv_length(axis_names));
  for (gsize k = 0; k < count; k++)
    sizes[k] = fabs(plane->basis[side][k]);
  GString *text = g_string_new(NULL);
  for (int part = 0; part <= NAMED_PARTS; part++) {
    gsize axis = take_largest(sizes, count, &size);
    if (size < LEAST_PART)
      break;
    g_autofree char *name = shorten(axis_names[axis]);
    gboolean negative = plane->basis[side][axis] < 0;
    if (part == NAMED_PARTS)
      g_string_append(text, " + …");
    else
      g_string_append_printf(text, "%s%.1f × %s",
                             part ? (negative ? " − " : " + ") : (negative ? "−" : ""), size, name);
  }
  return g_string_free(text, FALSE);
}

GStrv ks_embedding_name_axes(const KsEmbedding *embedding, const KsPrepared *prepared) {
  GStrv names = g_strdupv(embedding->axis_names);
  const KsDense *loadings = embedding->loadings;
  if (embedding->spec.method != &ks_method_features || !prepared || !loadings)
    return names;
  for (gsize k = 0; k < loadings->rows * loadings->columns; k++)
    if (loadings->values[k] != 0) {
      g_free(names[k % loadings->columns]);
      names[k % loadings->columns] = ks_feature_get_name(prepared, k / loadings->columns);
    }
  return names;
}
