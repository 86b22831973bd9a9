/* Finds the data that a system package installs. */
#include "datasets/catalogue/sources.h"
#include "datasets/table/reporting.h"

static GStrv find_in(const KsPackage *package, const char *root, const char *folder) {
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
  for (const char *const *file = package->files; *file; file++) {
    g_autofree char *path = g_build_filename(root, folder, *file, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
      return NULL;
    g_strv_builder_add(paths, path);
  }
  return g_strv_builder_end(paths);
}

GStrv ks_package_find(const KsPackage *package, GError **error) {
  /* Loose files come last, because MNIST and its kin all give their files the same names. */
  g_autofree char *folder = g_path_get_basename(package->folder);
  const char *chosen = g_getenv("KERNELSCOPE_DATA");
  GStrv paths = chosen && *chosen ? find_in(package, chosen, folder) : NULL;
  for (const char *const *root = g_get_system_data_dirs(); !paths && *root; root++)
    paths = find_in(package, *root, package->folder);
  if (!paths && chosen && *chosen)
    paths = find_in(package, chosen, "");
  if (!paths) {
    g_autofree char *files = g_strjoinv(", ", (GStrv)package->files);
    ks_data_fail(error, KS_ERROR_DATA,
                 "This data set needs the package %s: run “sudo apt install %s”. Or put its files "
                 "(%s) in $KERNELSCOPE_DATA/%s.",
                 package->name, package->name, files, folder);
  }
  return paths;
}
