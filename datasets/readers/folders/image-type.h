/* Tells an image format by its first bytes. */
#pragma once

#include <glib.h>

/* gdk-pixbuf's name for the format that these bytes start, or NULL. */
const char *ks_image_find_type(const char *head, gsize size);
