/* Where the bulk of a picture's points lie. */
#pragma once

#include <glib.h>

/* The most points that ks_bulk_find_fence() takes. */
#define KS_BULK_SAMPLE 2048

typedef struct {
  double low[2], high[2];
} KsBox;

static inline gboolean ks_box_holds(const KsBox *box, const double point[2]) {
  return point[0] >= box->low[0] && point[0] <= box->high[0] && point[1] >= box->low[1] &&
         point[1] <= box->high[1];
}

static inline double ks_box_get_longer_side(const KsBox *box) {
  return MAX(box->high[0] - box->low[0], box->high[1] - box->low[1]);
}

/* The box beyond which a point is a far outlier, from `count` pairs of coordinates. It is endless
 * if they are too few to have a bulk, or if nearly all coincide. */
KsBox ks_bulk_find_fence(const double *points, gsize count);
