#include "datasets/catalogue/sources.h"

#include "datasets/catalogue/catalogue.h"

#define USPS_CREDIT "US Postal Service scans, prepared by Le Cun et al. at AT&T"
#define NEWSGROUPS_CREDIT "Ken Lang; split by date by Jason Rennie"

static const KsImageShape digit_shape = {8, 8, .ink_is_high = TRUE, .high = 16};
static const KsSubset five_digits = {(const char *const[]){"1", "2", "3", "4", "5", NULL}, 100};
static const KsSubset five_groups = {(const char *const[]){"comp.graphics", "rec.sport.hockey",
                                                           "sci.crypt", "sci.med",
                                                           "soc.religion.christian", NULL},
                                     100};

static const KsCatalogueEntry entries[] = {
    {"digits", "Digits", "Handwritten digits, 8 × 8 pixels each.",
     "E. Alpaydin and C. Kaynak, UCI Machine Learning Repository", KS_ORIGIN_BUNDLED, 1797,
     .load = ks_load_bundled, .recipe = &digit_shape},
    {"iris", "Iris", "Four measurements of the flowers of three species of iris.",
     "E. Anderson and R. A. Fisher", KS_ORIGIN_BUNDLED, 150, .load = ks_load_bundled},
    {"wine", "Wine", "Thirteen chemical measurements of wines from three cultivars.",
     "M. Forina et al., UCI Machine Learning Repository", KS_ORIGIN_BUNDLED, 178,
     .load = ks_load_bundled},
    {"breast-cancer", "Breast cancer",
     "Thirty measurements of cell nuclei from benign and malignant tumours.",
     "W. H. Wolberg, W. N. Street and O. L. Mangasarian, UCI Machine Learning Repository",
     KS_ORIGIN_BUNDLED, 569, .load = ks_load_bundled},
    {"diabetes", "Diabetes",
     "Ten measurements of patients, with the disease's progress a year later as a numeric target.",
     "B. Efron, T. Hastie, I. Johnstone and R. Tibshirani", KS_ORIGIN_BUNDLED, 442,
     .load = ks_load_bundled},
    {"xor", "XOR", "Two classes on opposite corners of a square, hidden among three noise columns.",
     NULL, KS_ORIGIN_GENERATED, 500, .load = ks_load_generated, .recipe = &ks_generator_xor},
    {"rings", "Rings", "One ring inside another, hidden among three noise columns.", NULL,
     KS_ORIGIN_GENERATED, 500, .load = ks_load_generated, .recipe = &ks_generator_rings},
    {"clusters", "Clusters",
     "Two tight blobs side by side and a wide one far away, in faint noise.", NULL,
     KS_ORIGIN_GENERATED, 600, .load = ks_load_generated, .recipe = &ks_generator_clusters},
    {"spirals", "Spirals", "Two interleaved spirals, with three columns of faint noise.", NULL,
     KS_ORIGIN_GENERATED, 600, .load = ks_load_generated, .recipe = &ks_generator_spirals},
    {"swiss-roll", "Swiss roll",
     "A rolled-up sheet in faint noise, with the position along it as a numeric target.", NULL,
     KS_ORIGIN_GENERATED, 1500, .load = ks_load_generated, .recipe = &ks_generator_swiss_roll},
    {"parabola", "Parabola",
     "A numeric target, x² in faint noise, that depends on x but is not correlated with it.", NULL,
     KS_ORIGIN_GENERATED, 300, .load = ks_load_generated, .recipe = &ks_generator_parabola},
    {"usps-500", "USPS-500", "A hundred each of the digits 1 to 5 from envelopes, 16 × 16 pixels.",
     USPS_CREDIT, KS_ORIGIN_DOWNLOADED, 500, ks_load_usps, &five_digits,
     .files = {&ks_usps_test_file}},
    {"usps-2007", "USPS-2007", "The USPS test set: digits from envelopes, 16 × 16 pixels.",
     USPS_CREDIT, KS_ORIGIN_DOWNLOADED, 2007, ks_load_usps, NULL, .files = {&ks_usps_test_file}},
    {"usps-9298", "USPS-9298", "Every USPS digit, from the training set and the test set.",
     USPS_CREDIT, KS_ORIGIN_DOWNLOADED, 9298, ks_load_usps, NULL,
     .files = {&ks_usps_train_file, &ks_usps_test_file}},
    {"newsgroups-5", "Newsgroups-5",
     "A hundred posts from each of five Usenet groups, as weighted words.", NEWSGROUPS_CREDIT,
     KS_ORIGIN_DOWNLOADED, 500, ks_load_newsgroups, &five_groups, .files = {&ks_newsgroups_file}},
    {"newsgroups-20", "Newsgroups-20", "Every post from twenty Usenet groups, as weighted words.",
     NEWSGROUPS_CREDIT, KS_ORIGIN_DOWNLOADED, 18846, ks_load_newsgroups, NULL,
     .files = {&ks_newsgroups_file}},
    {"fashion-mnist", "Fashion-MNIST", "Photographs of ten kinds of clothing, 28 × 28 pixels each.",
     "H. Xiao, K. Rasul and R. Vollgraf, Zalando Research", KS_ORIGIN_PACKAGED, 70000,
     .load = ks_load_fashion, .package = &ks_fashion_package},
    {0},
};

const KsCatalogueEntry *ks_catalogue(void) {
  return entries;
}

const KsCatalogueEntry *ks_catalogue_find(const char *name) {
  for (const KsCatalogueEntry *entry = entries; entry->name; entry++)
    if (g_ascii_strcasecmp(entry->name, name) == 0)
      return entry;
  return NULL;
}

gsize ks_catalogue_count_rows(const KsCatalogueEntry *entry, gsize sample) {
  return entry->origin == KS_ORIGIN_GENERATED ? MAX(entry->rows, sample) : entry->rows;
}

gboolean ks_catalogue_is_available(const KsCatalogueEntry *entry) {
  for (const KsRemoteFile *const *file = entry->files; *file; file++) {
    g_autofree char *path = ks_remote_file_find(*file);
    if (!path)
      return FALSE;
  }
  g_auto(GStrv) paths = entry->package ? ks_package_find(entry->package, NULL) : NULL;
  return !entry->package || paths;
}
