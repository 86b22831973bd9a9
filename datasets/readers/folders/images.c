#include "datasets/readers/folders/images.h"

#include "datasets/readers/folders/deep-images.h"
#include "datasets/readers/folders/image-ends.h"
#include "datasets/readers/folders/members.h"
#include "datasets/table/build.h"
#include "datasets/table/size-limits.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <string.h>

#define MAXIMUM_FILE_MIB 256
#define MAXIMUM_MEGAPIXELS 100
#define MAXIMUM_SIDE 128 /* After scaling. */
#define CHUNK_SIZE ((gsize)4096)

typedef struct {
  int width, height;
} Size;

typedef struct {
  Size *sizes; /* Of each file. */
  Size size;   /* Of every row. */
  float *values;
  gboolean has_deep;
} Images;

static gboolean fail_damaged(const char *name, const GError *cause, GError **error) {
  const char *text = cause ? cause->message : "it is incomplete";
  return ks_data_fail(error, KS_ERROR_DATA, "The image %s is damaged or cut short: %s", name, text);
}

static GdkPixbufLoader *new_loader(const char *name, GBytes *bytes, GError **error) {
  const char *type = ks_image_find_type(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  GdkPixbufLoader *loader = type ? gdk_pixbuf_loader_new_with_type(type, NULL) : NULL;
  if (!type)
    ks_data_fail(error, KS_ERROR_DATA,
                 "The image %s is damaged, or is not PNG, JPEG, GIF, BMP, TIFF or PNM", name);
  else if (!loader)
    ks_data_fail(error, KS_ERROR_DATA, "Cannot read %s: gdk-pixbuf has no %s loader here", name,
                 type);
  return loader;
}

/* Asking for no pixels stops the loader before it makes room for any. */
static void note_size(GdkPixbufLoader *loader, int width, int height, Size *size) {
  *size = (Size){width, height};
  gdk_pixbuf_loader_set_size(loader, 0, 0);
}

static gboolean check_size(const char *name, const Size *size, GError **error) {
  if (size->width <= 0 || size->height <= 0)
    return fail_damaged(name, NULL, error);
  if ((gint64)size->width * size->height > (gint64)MAXIMUM_MEGAPIXELS * 1000000)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                        "The image %s is %d × %d, more than the limit of %d megapixels", name,
                        size->width, size->height, MAXIMUM_MEGAPIXELS);
  return TRUE;
}

static gboolean measure(gsize row, const char *name, GBytes *bytes, gpointer data, GError **error) {
  Size *size = &((Images *)data)->sizes[row];
  if (ks_deep_image_measure(bytes, &size->width, &size->height))
    return check_size(name, size, error);
  g_autoptr(GdkPixbufLoader) loader = new_loader(name, bytes, error);
  if (!loader)
    return FALSE;
  g_signal_connect(loader, "size-prepared", G_CALLBACK(note_size), size);
  gsize length = 0;
  const guchar *contents = g_bytes_get_data(bytes, &length);
  /* Some loaders print a warning if they are asked why they stopped. */
  for (gsize done = 0; done < length && size->width == 0; done += CHUNK_SIZE)
    if (!gdk_pixbuf_loader_write(loader, contents + done, MIN(CHUNK_SIZE, length - done), NULL))
      break;
  gdk_pixbuf_loader_close(loader, NULL);
  return check_size(name, size, error);
}

/* Rec. 601 luma, over white where the image is transparent. */
static void write_grey(const GdkPixbuf *image, float *values) {
  int channels = gdk_pixbuf_get_n_channels(image);
  int width = gdk_pixbuf_get_width(image), height = gdk_pixbuf_get_height(image);
  for (int y = 0; y < height; y++) {
    const guint8 *pixel =
        gdk_pixbuf_read_pixels(image) + (gsize)y * gdk_pixbuf_get_rowstride(image);
    for (int x = 0; x < width; x++, pixel += channels) {
      double grey = (299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2]) / 255000.0;
      double opacity = channels == 4 ? pixel[3] / 255.0 : 1;
      *values++ = (float)(grey * opacity + (1 - opacity));
    }
  }
}

static gboolean decode(gsize row, const char *name, GBytes *bytes, gpointer data, GError **error) {
  Images *images = data;
  Size size = images->size, own = images->sizes[row];
  float *values = images->values + row * size.width * size.height;
  g_auto(KsDeepImage) deep = {0};
  if (!ks_deep_image_read(bytes, &deep))
    return ks_data_fail(
        error, KS_ERROR_DATA,
        "The image %s is damaged or cut short, or is a 16-bit TIFF in tiles or planes", name);
  if (deep.grey) {
    ks_deep_image_scale(&deep, size.width, size.height, values);
    images->has_deep = TRUE;
    return TRUE;
  }
  g_autoptr(GdkPixbufLoader) loader = new_loader(name, bytes, error);
  if (!loader)
    return FALSE;
  /* A JPEG decodes much faster at an eighth of its size. */
  const char *type = ks_image_find_type(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  if (g_str_equal(type, "jpeg") && MIN(own.width, own.height) >= 8 * MAXIMUM_SIDE) {
    own = (Size){(own.width + 7) / 8, (own.height + 7) / 8};
    gdk_pixbuf_loader_set_size(loader, own.width, own.height);
  }
  g_autoptr(GError) cause = NULL;
  gdk_pixbuf_loader_write_bytes(loader, bytes, &cause);
  /* The loader of PNM as text needs a space after the last number. */
  if (!cause && g_str_equal(type, "pnm") && ((const char *)g_bytes_get_data(bytes, NULL))[1] <= '3')
    gdk_pixbuf_loader_write(loader, (const guchar *)"\n", 1, &cause);
  gdk_pixbuf_loader_close(loader, cause ? NULL : &cause);
  GdkPixbuf *image =
      cause || ks_image_is_cut_short(bytes) ? NULL : gdk_pixbuf_loader_get_pixbuf(loader);
  g_autoptr(GdkPixbuf) upright = image ? gdk_pixbuf_apply_embedded_orientation(image) : NULL;
  g_autoptr(GdkPixbuf) scaled =
      upright ? gdk_pixbuf_scale_simple(upright, size.width, size.height, GDK_INTERP_BILINEAR)
              : NULL;
  if (!scaled)
    return fail_damaged(name, cause, error);
  write_grey(scaled, values);
  return TRUE;
}

static int compare_sizes(const void *first, const void *second) {
  const Size *a = first, *b = second;
  return a->width != b->width ? a->width - b->width : a->height - b->height;
}

/* The commonest size, or the middle one when no two are alike. Returns how many have it. */
static gsize find_usual_size(const Size *sizes, gsize count, Size *usual) {
  g_autofree Size *sorted = g_memdup2(sizes, count * sizeof *sizes);
  qsort(sorted, count, sizeof *sorted, compare_sizes);
  *usual = sorted[count / 2];
  gsize most = 1;
  for (gsize i = 1, run = 1; i < count; i++) {
    run = compare_sizes(&sorted[i - 1], &sorted[i]) == 0 ? run + 1 : 1;
    if (run > most) {
      most = run;
      *usual = sorted[i];
    }
  }
  return most;
}

static Size choose_size(KsDataset *dataset, const Size *sizes) {
  Size usual;
  gboolean differ = find_usual_size(sizes, dataset->rows, &usual) < dataset->rows;
  double scale = MIN(1, (double)MAXIMUM_SIDE / MAX(usual.width, usual.height));
  Size size = {MAX(1, (int)(usual.width * scale + 0.5)), MAX(1, (int)(usual.height * scale + 0.5))};
  if (differ)
    ks_notes_add(dataset->notes, "The images differ in size, so all are scaled to %d × %d.",
                 size.width, size.height);
  else if (scale < 1)
    ks_notes_add(dataset->notes, "The images are scaled down from %d × %d to %d × %d.", usual.width,
                 usual.height, size.width, size.height);
  return size;
}

gboolean ks_dataset_read_images(KsDataset *dataset, const KsInput *input, const GPtrArray *members,
                                GError **error) {
  g_autofree Size *sizes = g_new0(Size, members->len);
  Images images = {.sizes = sizes};
  if (!ks_members_read(input, members, MAXIMUM_FILE_MIB, measure, &images, error))
    return FALSE;
  images.size = choose_size(dataset, sizes);
  gsize width = images.size.width, height = images.size.height;
  if (dataset->rows * width * height > KS_MAXIMUM_CELLS)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                        "%s holds %zu images of %zu × %zu, more than the limit of %d pixels in all",
                        input->name, dataset->rows, width, height, KS_MAXIMUM_CELLS);
  if (!ks_data_check_room(input->name, dataset->rows,
                          dataset->rows * width * height * sizeof(float), error))
    return FALSE;
  dataset->matrix = ks_matrix_new(dataset->rows, width * height);
  dataset->image = (KsImageShape){.width = width, .height = height, .high = 1};
  images.values = dataset->matrix->values;
  if (!ks_members_read(input, members, MAXIMUM_FILE_MIB, decode, &images, error))
    return FALSE;
  if (images.has_deep) {
    static const KsNoteKind deep = {"deep-images", .alters_cells = TRUE};
    dataset->image.high = 0; /* Few use their whole range, so it is measured. */
    ks_notes_report(dataset->notes, &deep, NULL, NULL, "Images of over 8 bits keep their depth.");
  }
  return TRUE;
}
