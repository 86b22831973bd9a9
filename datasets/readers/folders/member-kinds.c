/* Tells documents, images and tables apart. */
#include "datasets/readers/folders/images.h"
#include "datasets/readers/folders/members.h"

#include <string.h>

static const char *const image_endings[] = {".png",  ".jpg", ".jpeg", ".gif", ".bmp", ".tif",
                                            ".tiff", ".pbm", ".pgm",  ".ppm", ".pnm", NULL};
static const char *const table_endings[] = {
    ".csv", ".tsv",     ".tab",    ".data",   ".vec", ".xlsx",  ".npy", ".npz",
    ".mat", ".arff",    ".libsvm", ".svm",    ".idx", "-ubyte", ".xls", ".h5ad",
    ".h5",  ".parquet", ".jsonl",  ".ndjson", ".gct", ".mtx",   NULL};
static const char *const readme_stems[] = {"readme",  "license",  "licence",
                                           "copying", "citation", NULL};

static gboolean has_ending(const char *name, const char *const *endings) {
  for (; *endings; endings++)
    if (g_str_has_suffix(name, *endings))
      return TRUE;
  return FALSE;
}

static gboolean is_readme(const char *name) {
  g_autofree char *stem = g_strndup(name, strcspn(name, "."));
  /* The last two come with UCI's data sets. */
  return g_strv_contains(readme_stems, stem) || g_str_has_suffix(name, ".names") ||
         g_str_equal(name, "index");
}

static gboolean is_mostly_digits(const char *head, gsize size) {
  gsize digits = 0, letters = 0;
  for (gsize i = 0; i < size; i++) {
    digits += g_ascii_isdigit(head[i]);
    letters += g_ascii_isalpha(head[i]) || (guchar)head[i] >= 0x80;
  }
  return digits > letters;
}

KsMemberKind ks_member_classify(const char *name, const char *head, gsize size) {
  g_autofree char *lower = g_ascii_strdown(name, -1);
  if (ks_image_find_type(head, size) || has_ending(lower, image_endings))
    return KS_MEMBER_IMAGE;
  gboolean is_packed = g_str_has_suffix(lower, ".gz") || g_str_has_suffix(lower, ".bz2");
  if (is_packed)
    *strrchr(lower, '.') = '\0';
  if (has_ending(lower, table_endings))
    return KS_MEMBER_TABLE;
  if (is_readme(lower))
    return KS_MEMBER_README;
  if (is_packed || memchr(head, '\0', size) || g_str_has_suffix(lower, ".pdf"))
    return KS_MEMBER_OTHER;
  return is_mostly_digits(head, size) ? KS_MEMBER_NUMBERS : KS_MEMBER_TEXT;
}
