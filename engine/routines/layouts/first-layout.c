#include "engine/routines/layouts/first-layout.h"

#include "engine/core/random.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/spectral/principal.h"

#include <math.h>

static KsDense *copy_components(KsFit *fit) {
  gsize count = MIN(fit->dims, MIN(fit->data->columns, fit->data->rows - 1));
  g_autoptr(KsPrincipal) principal = ks_principal_get(fit->context, fit->data, count);
  if (!principal)
    return NULL;
  KsDense *layout = ks_dense_new(fit->data->rows, fit->dims);
  ks_narrow_set_columns(layout, 0, principal->scores);
  return layout;
}

KsDense *ks_first_layout(KsFit *fit) {
  KsDense *layout = fit->warm ? ks_dense_copy(fit->warm) : copy_components(fit);
  if (!layout)
    return NULL;
  ks_narrow_centre(layout);
  for (gsize axis = 0; axis < fit->dims; axis++) {
    KsRandom random = ks_random_new(fit->seed, "first layout", axis);
    if (ks_narrow_column_square(layout, axis) == 0)
      for (gsize i = 0; i < layout->rows; i++)
        ks_dense_row(layout, i)[axis] = ks_random_normal(&random);
  }
  ks_narrow_centre(layout);
  for (gsize axis = 0; axis < fit->dims; axis++)
    ks_narrow_scale_column(layout, axis,
                           sqrt((double)layout->rows / ks_narrow_column_square(layout, axis)));
  return layout;
}
