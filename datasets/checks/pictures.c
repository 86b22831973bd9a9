#include "datasets/checks/pictures.h"

#include "datasets/readers/folders/image-type.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>

#define TRIED_ROWS 20
#define MOST_PIXELS 1e8
#define MOST_KEPT 2000
#define PICTURE_BYTES (sizeof(guint32) * KS_PICTURE_SIDE * KS_PICTURE_SIDE)

typedef struct KsPictureFiles {
  const KsColumn *column;
  char *folder;
  GMutex lock;
  GHashTable *kept; /* From a row to its pixels, or to NULL. */
} KsPictureFiles;

static char *find_path(const KsDataset *dataset, const KsColumn *column, const char *folder,
                       gsize row) {
  static const char *const endings[] = {".png", ".jpg",  ".jpeg", ".gif", ".bmp",
                                        ".tif", ".tiff", ".pgm",  ".ppm", NULL};
  g_autofree char *cell = ks_dataset_format_cell(dataset, column, row);
  g_autofree char *ending =
      cell && strrchr(cell, '.') ? g_ascii_strdown(strrchr(cell, '.'), -1) : NULL;
  if (!ending || !g_strv_contains(endings, ending))
    return NULL;
  g_autofree char *path = g_canonicalize_filename(g_strdelimit(cell, "\\", '/'), folder);
  return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

static void clear_files(gpointer data) {
  KsPictureFiles *files = data;
  g_free(files->folder);
  g_mutex_clear(&files->lock);
  g_hash_table_unref(files->kept);
}

void ks_check_picture_paths(KsDataset *dataset, const char *source) {
  g_autofree char *whole = g_canonicalize_filename(source, NULL),
                  *folder = g_path_get_dirname(whole);
  for (guint i = 0; !dataset->image.width && i < dataset->columns->len; i++) {
    const KsColumn *column = dataset->columns->pdata[i];
    g_autofree char *path = NULL;
    for (gsize row = 0; column->codes && !path && row < MIN(dataset->rows, TRIED_ROWS); row++)
      path = find_path(dataset, column, folder, row);
    if (!path)
      continue;
    KsPictureFiles *files = dataset->picture_files = ks_shared_new(sizeof *files, clear_files);
    files->column = column;
    files->folder = g_steal_pointer(&folder);
    files->kept = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_mutex_init(&files->lock);
    return;
  }
}

/* A size of 0 makes the loader give up. */
static void choose_size(GdkPixbufLoader *loader, int width, int height) {
  double scale = (double)width * height > MOST_PIXELS
                     ? 0
                     : (double)KS_PICTURE_SIDE / MAX(MIN(width, height), 1);
  double longest = 8.0 * KS_PICTURE_SIDE;
  gdk_pixbuf_loader_set_size(loader, (int)fmin(ceil(width * scale), longest),
                             (int)fmin(ceil(height * scale), longest));
}

static GdkPixbuf *decode(const char *path) {
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
  gsize size = file ? g_mapped_file_get_length(file) : 0;
  const char *type = size ? ks_image_find_type(g_mapped_file_get_contents(file), size) : NULL;
  g_autoptr(GdkPixbufLoader) loader = type ? gdk_pixbuf_loader_new_with_type(type, NULL) : NULL;
  if (!loader)
    return NULL;
  g_signal_connect(loader, "size-prepared", G_CALLBACK(choose_size), NULL);
  gboolean written =
      gdk_pixbuf_loader_write(loader, (const guchar *)g_mapped_file_get_contents(file), size, NULL);
  GdkPixbuf *image = gdk_pixbuf_loader_close(loader, NULL) && written
                         ? gdk_pixbuf_loader_get_pixbuf(loader)
                         : NULL;
  return image ? g_object_ref(image) : NULL;
}

static guint32 *load(const char *path) {
  g_autoptr(GdkPixbuf) scaled = decode(path);
  g_autoptr(GdkPixbuf) image = scaled ? gdk_pixbuf_apply_embedded_orientation(scaled) : NULL;
  if (!image || MIN(gdk_pixbuf_get_width(image), gdk_pixbuf_get_height(image)) < KS_PICTURE_SIDE)
    return NULL;
  gsize channels = gdk_pixbuf_get_n_channels(image), stride = gdk_pixbuf_get_rowstride(image);
  gsize left = (gdk_pixbuf_get_width(image) - KS_PICTURE_SIDE) / 2,
        top = (gdk_pixbuf_get_height(image) - KS_PICTURE_SIDE) / 2;
  guint32 *pixels = g_malloc0(PICTURE_BYTES);
  for (gsize i = 0; i < PICTURE_BYTES / sizeof *pixels; i++) {
    const guint8 *at = gdk_pixbuf_read_pixels(image) + (top + i / KS_PICTURE_SIDE) * stride +
                       (left + i % KS_PICTURE_SIDE) * channels;
    for (guint k = 0, alpha = channels == 4 ? at[3] : 255; k < 3; k++)
      pixels[i] = pixels[i] << 8 | (255 - (255 - at[k]) * alpha / 255);
  }
  return pixels;
}

guint32 *ks_dataset_read_picture(const KsDataset *dataset, gsize row) {
  KsPictureFiles *files = dataset->picture_files;
  gpointer kept = NULL;
  g_mutex_lock(&files->lock);
  gboolean is_known = g_hash_table_lookup_extended(files->kept, GSIZE_TO_POINTER(row), NULL, &kept);
  guint32 *pixels = g_memdup2(kept, PICTURE_BYTES);
  g_mutex_unlock(&files->lock);
  if (is_known)
    return pixels;
  g_autofree char *path = find_path(dataset, files->column, files->folder, row);
  pixels = path ? load(path) : NULL;
  g_mutex_lock(&files->lock);
  if (g_hash_table_size(files->kept) >= MOST_KEPT)
    g_hash_table_remove_all(files->kept);
  g_hash_table_insert(files->kept, GSIZE_TO_POINTER(row), g_memdup2(pixels, PICTURE_BYTES));
  g_mutex_unlock(&files->lock);
  return pixels;
}
