/* Counts, as of genes in cells. As they stand, a row's total and its few largest counts would be
 * the whole picture. */
#include "datasets/checks/image.h"
#include "datasets/checks/steps.h"

#include <math.h>

#define SAMPLED_CELLS 1000000
#define FEWEST_FEATURES 200
#define FEWEST_OF_AN_ASSAY 50
#define LEAST_SKEWNESS 1
/* A few columns, such as a percentage, may stand among the counts. */
#define LEAST_WHOLE_SHARE 0.98
/* Pixels, scores and genotypes have a ceiling, which more of their columns reach than this. */
#define CEILING_SHARE 0.1
/* In a spectrum, neighbours differ by less than this share of what distant columns do. */
#define SMOOTHNESS 0.4
/* No logarithm of a count is larger than the first. Values above the second are not logged. */
#define LARGEST_LOG 25
#define SURELY_UNLOGGED 100
#define LEAST_ZERO_SHARE 0.3

static const KsNoteKind counts = {"counts", NULL, "values", "treat them as measurements", FALSE};
static const KsNoteKind logged = {"logged", NULL, "scale", "standardise them", FALSE};
static const KsNoteKind wide = {"wide", NULL, "reduce", "use 50 principal axes", FALSE};

typedef struct {
  double least, greatest, skewness;
  double whole_share, ceiling_share; /* Of the columns. */
  double zero_share;                 /* Of the cells. */
  gboolean is_smooth;
} Profile;

static void profile_cells(const KsMatrix *sample, Profile *profile) {
  double count = 0, sums[3] = {0}, near = 0, far = 0;
  gsize width = sample->columns;
  for (gsize i = 0; i < sample->rows; i++) {
    const float *row = ks_matrix_row(sample, i).values;
    for (gsize k = 0; k < width; k++) {
      double value = row[k];
      if (!isfinite(value))
        continue;
      count++;
      profile->least = MIN(profile->least, value);
      profile->greatest = MAX(profile->greatest, value);
      profile->zero_share += value == 0;
      sums[0] += value;
      sums[1] += value * value;
      sums[2] += value * value * value;
      near += fmax(fabs(value - row[(k + 1) % width]), 0);
      far += fmax(fabs(value - row[(k + width / 3) % width]), 0);
    }
  }
  double mean = sums[0] / count, variance = sums[1] / count - mean * mean;
  profile->skewness =
      (sums[2] / count - 3 * mean * variance - mean * mean * mean) / pow(variance, 1.5);
  profile->zero_share /= count;
  profile->is_smooth = near < SMOOTHNESS * far;
}

static Profile make_profile(const KsDataset *dataset) {
  g_autoptr(KsMatrix) sample = ks_check_sample_features(dataset, SAMPLED_CELLS);
  Profile profile = {0};
  profile_cells(sample, &profile);
  for (gsize k = 0; k < sample->columns; k++) {
    gboolean is_whole = TRUE, reaches = FALSE;
    for (gsize i = 0; i < sample->rows; i++) {
      float value = ks_matrix_row(sample, i).values[k];
      is_whole &= isnan(value) || value == rintf(value);
      reaches |= value >= 0.98 * profile.greatest;
    }
    profile.whole_share += is_whole / (double)sample->columns;
    profile.ceiling_share += reaches / (double)sample->columns;
  }
  /* A sparse column that is nearly all zeros would pass for whole. */
  gsize fractions = 0, entries = 0;
  for (gsize k = 0; k < sample->rows * sample->columns; k++) {
    entries += sample->values[k] > 0;
    fractions += sample->values[k] > 0 && sample->values[k] != rintf(sample->values[k]);
  }
  profile.whole_share = 2 * fractions > entries ? 0 : profile.whole_share;
  return profile;
}

static gboolean has_negative(const KsDataset *dataset) {
  gboolean found = FALSE;
  for (guint i = 0; i < dataset->columns->len; i++)
    found |= ks_check_column(dataset, i)->role == KS_ROLE_FEATURE &&
             ks_check_column(dataset, i)->extent.minimum < 0;
  gsize entries = ks_matrix_count_entries(dataset->matrix);
  for (gsize k = 0; k < entries; k++)
    found |= dataset->matrix->values[k] < 0;
  return found;
}

/* Estimated counts and those per million have fractions. */
static gboolean looks_like_counts(const KsDataset *dataset, const Profile *profile) {
  gboolean is_whole = profile->whole_share >= LEAST_WHOLE_SHARE;
  return profile->least >= 0 && profile->skewness > LEAST_SKEWNESS &&
         profile->ceiling_share < CEILING_SHARE && !profile->is_smooth &&
         (is_whole || (dataset->is_assay && profile->greatest > SURELY_UNLOGGED)) &&
         !has_negative(dataset);
}

static gboolean looks_logged(const Profile *profile) {
  return profile->least >= 0 && profile->greatest > 2 && profile->greatest < LARGEST_LOG &&
         profile->zero_share > LEAST_ZERO_SHARE && profile->whole_share < 0.5 &&
         profile->ceiling_share < CEILING_SHARE && !profile->is_smooth;
}

/* Pixels, and the formats that hold words, have defaults of their own. */
static gboolean is_candidate(const KsDataset *dataset, const KsImport *import) {
  const char *format = dataset->reading.format;
  return format && !g_str_equal(format, "libsvm") && !g_str_equal(format, "arff") &&
         !dataset->image.width && !ks_import_count_pixels(import) &&
         !ks_values_are_pairwise(dataset->values) && dataset->matrix->columns <= SAMPLED_CELLS &&
         ks_dataset_count_features(dataset) >=
             (dataset->is_assay ? FEWEST_OF_AN_ASSAY : FEWEST_FEATURES) &&
         !ks_dataset_guess_image_side(dataset);
}

/* A last column of a few whole numbers is then only a rare gene. */
static void take_back_weak_label(KsDataset *dataset) {
  KsColumn *label = dataset->label_is_weak ? ks_dataset_find_role(dataset, KS_ROLE_LABEL) : NULL;
  if (!label || g_regex_match_simple("type|cluster|group|condition|label|class|batch|state",
                                     label->name, G_REGEX_CASELESS, 0))
    return;
  label->role = KS_ROLE_FEATURE;
  dataset->label_is_weak = FALSE;
  dataset->label_reason = NULL;
}

void ks_check_counts(KsDataset *dataset, const KsImport *import) {
  KsValueKind values = import->values ? import->values : dataset->values;
  gboolean is_judged =
      !dataset->words && values <= KS_VALUES_MEASUREMENTS && is_candidate(dataset, import);
  Profile profile = {0};
  if (is_judged)
    profile = make_profile(dataset);
  if (!values && is_judged && looks_like_counts(dataset, &profile))
    values = KS_VALUES_COUNTS;
  dataset->values = values && !dataset->words ? values : KS_VALUES_MEASUREMENTS;
  if (dataset->values == KS_VALUES_COUNTS) {
    take_back_weak_label(dataset);
    dataset->is_assay = TRUE;
    dataset->default_scale = KS_SCALE_NONE;
    if (!import->values)
      ks_notes_report(dataset->notes, &counts, NULL, "measurements",
                      "The values are counts, and are prepared as such.");
  } else if (is_judged && dataset->default_scale != KS_SCALE_NONE && looks_logged(&profile)) {
    dataset->is_assay = TRUE;
    dataset->default_scale = KS_SCALE_NONE;
    ks_notes_report(dataset->notes, &logged, NULL, "standard",
                    "The values look like logarithms of counts, so they are not standardised.");
  }
  if (is_judged && dataset->is_assay && dataset->values == KS_VALUES_MEASUREMENTS &&
      !import->values && MIN(dataset->rows, ks_dataset_count_features(dataset)) >= FEWEST_FEATURES)
    ks_notes_report(dataset->notes, &wide, NULL, "50",
                    "The values are not counts, so they are used as they are.");
}
