/* gdk-pixbuf shows what it can of an image that stops early, and mostly reports nothing. Its
 * signals cannot tell either: with glycin they all come at the end. */
#pragma once

#include <glib.h>

/* For an image of a type that ks_image_find_type() knows. */
gboolean ks_image_is_cut_short(GBytes *bytes);
