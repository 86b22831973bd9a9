/* Shapes drawn from a seed, with columns of noise after their own. */
#include "datasets/catalogue/sources.h"
#include "datasets/table/build.h"
#include "datasets/table/reporting.h"
#include "engine/core/random.h"

#include <math.h>

#define NOISE_COLUMNS 3

struct KsGenerator {
  double (*draw)(KsRandom *random, gsize row, float *point); /* Returns the label. */
  gsize dimensions;
  const char *label;
  double noise; /* The noise columns' standard deviation. */
  KsScale scale;
};

static void scatter(KsRandom *random, double x, double y, double deviation, float *point) {
  point[0] = (float)(x + deviation * ks_random_normal(random));
  point[1] = (float)(y + deviation * ks_random_normal(random));
}

static double draw_xor(KsRandom *random, gsize row, float *point) {
  double x = row & 2 ? -1 : 1;
  scatter(random, x, row & 1 ? -x : x, 0.2, point);
  return row & 1 ? 2 : 1;
}

static double draw_rings(KsRandom *random, gsize row, float *point) {
  double radius = row & 1 ? 2 : 0.5, angle = 2 * G_PI * ks_random_uniform(random);
  scatter(random, radius * cos(angle), radius * sin(angle), 0.1, point);
  return row & 1 ? 2 : 1;
}

static double draw_clusters(KsRandom *random, gsize row, float *point) {
  static const double centres[] = {0, 4, 40}, deviations[] = {0.4, 0.4, 4};
  scatter(random, centres[row % 3], 0, deviations[row % 3], point);
  return (double)(row % 3 + 1);
}

/* An angle that spreads points evenly along a spiral, whose length grows as the angle squared. */
static double draw_angle(KsRandom *random, double first, double last) {
  return sqrt(first * first + (last * last - first * first) * ks_random_uniform(random));
}

static double draw_spirals(KsRandom *random, gsize row, float *point) {
  double angle = draw_angle(random, 0.5 * G_PI, 3.5 * G_PI);
  double radius = (row & 1 ? -angle : angle) / (2 * G_PI);
  scatter(random, radius * cos(angle), radius * sin(angle), 0.04, point);
  return row & 1 ? 2 : 1;
}

static double draw_swiss_roll(KsRandom *random, gsize row, float *point) {
  const double first = 1.5 * G_PI;
  double angle = draw_angle(random, first, 4.5 * G_PI);
  point[0] = (float)(angle * cos(angle));
  point[1] = (float)(21 * ks_random_uniform(random));
  point[2] = (float)(angle * sin(angle));
  return round((angle * angle - first * first) / 2 * 1000) / 1000;
}

static double draw_parabola(KsRandom *random, gsize row, float *point) {
  double x = 2 * ks_random_uniform(random) - 1;
  point[0] = (float)x;
  return round((x * x + 0.05 * ks_random_normal(random)) * 10000) / 10000;
}

const KsGenerator ks_generator_parabola = {draw_parabola, 1, "y", 0.05, KS_SCALE_NONE};
const KsGenerator ks_generator_xor = {draw_xor, 2, "class", 1, KS_SCALE_STANDARD};
const KsGenerator ks_generator_rings = {draw_rings, 2, "class", 1, KS_SCALE_STANDARD};
const KsGenerator ks_generator_clusters = {draw_clusters, 2, "class", 0.02, KS_SCALE_NONE};
const KsGenerator ks_generator_spirals = {draw_spirals, 2, "class", 0.04, KS_SCALE_NONE};
const KsGenerator ks_generator_swiss_roll = {draw_swiss_roll, 3, "position", 0.02, KS_SCALE_NONE};

KsDataset *ks_load_generated(const KsCatalogueEntry *entry, guint64 seed, KsContext *context,
                             GError **error) {
  const KsGenerator *generator = entry->recipe;
  gsize width = generator->dimensions + NOISE_COLUMNS;
  if (!ks_data_check_room(entry->title, entry->rows,
                          entry->rows * (width * sizeof(float) + sizeof(double)), error))
    return NULL;
  g_autoptr(KsDataset) dataset = ks_dataset_new(entry->title, entry->rows, generator->scale);
  dataset->matrix = ks_matrix_new(entry->rows, width);
  dataset->has_header = TRUE;
  for (gsize k = 0; k < width; k++) {
    g_autofree char *name = k < generator->dimensions
                                ? g_strdup_printf("%c", (int)('x' + k))
                                : g_strdup_printf("noise %zu", k - generator->dimensions + 1);
    ks_dataset_add_column(dataset, name, KS_ROLE_FEATURE)->matrix_column = (gssize)k;
  }
  KsColumn *label = ks_dataset_add_column(dataset, generator->label, KS_ROLE_LABEL);
  label->numbers = g_new(double, entry->rows);

  KsRandom random = ks_random_new(seed, entry->name, 0);
  for (gsize row = 0; row < entry->rows; row++) {
    if (!ks_progress_check_row(context, "Generating", row, entry->rows, error))
      return NULL;
    float *point = dataset->matrix->values + row * width;
    label->numbers[row] = generator->draw(&random, row, point);
    for (gsize k = generator->dimensions; k < width; k++)
      point[k] = (float)(generator->noise * ks_random_normal(&random));
  }
  return g_steal_pointer(&dataset);
}
