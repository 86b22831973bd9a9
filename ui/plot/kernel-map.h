/* A method's kernel matrix as a heat map, with bands of its rows' classes along two edges. */
#pragma once

#include "engine/core/fit.h"
#include "ui/plot/colouring.h"
#include "ui/plot/heat.h"

/* The most rows, which get a pixel each at the size below. */
#define KS_KERNEL_MAP_ROWS 240
#define KS_KERNEL_MAP_WIDTH (KS_KERNEL_MAP_ROWS + 10)
#define KS_KERNEL_MAP_HEIGHT (KS_KERNEL_MAP_WIDTH + (int)KS_HEAT_KEY_HEIGHT)

typedef struct {
  KsPrepared *prepared;
  KsColouring *colouring; /* By label. */
  guint32 *points;        /* The training rows shown, in order. */
  KsDense *values;
  KsHeatScale scale;
} KsKernelMap;
KS_DEFINE_SHARED(KsKernelMap)

/* For a method that has a `kernel`. It computes, so call it in a lane. */
KsKernelMap *ks_kernel_map_new(KsContext *context, const KsPrepared *prepared, const KsSpec *spec);

/* Which rows it shows, and in what order. */
char *ks_kernel_map_describe(const KsKernelMap *map);

/* The two rows and the value at a place on the canvas, or NULL outside the matrix. */
char *ks_kernel_map_describe_cell(const KsKernelMap *map, double x, double y);

/* Draws it from the origin, at the size above. */
void ks_kernel_map_draw(const KsKernelMap *map, gboolean dark, cairo_t *cr);
