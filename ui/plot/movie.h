/* Frames as a GIF or WebM file, in memory. */
#pragma once

#include <cairo.h>
#include <glib.h>

#define KS_MOVIE_FRAMES_A_SECOND 25

typedef enum { KS_MOVIE_GIF, KS_MOVIE_WEBM } KsMovieFormat;

/* Each function returns NULL or FALSE if the encoder fails. */
typedef struct {
  /* It appends to `bytes` as it goes. */
  gpointer (*start)(int width, int height, GByteArray *bytes);
  /* Takes an opaque ARGB32 image of that size, to show for so many frames. */
  gboolean (*add)(gpointer movie, cairo_surface_t *image, int frames);
  /* Ends the file, and frees the movie. */
  gboolean (*finish)(gpointer movie);
} KsEncoder;

extern const KsEncoder ks_encoder_gif, ks_encoder_webm;
