/* A line of widgets, of which one expands. When that one would be cramped, children with the style
 * class "optional" are left out, the last first, and then the others shrink. While presenting none
 * is left out, so that the magnifier does not enlarge the window at their cost. */
#pragma once

#include <gtk/gtk.h>

#define KS_TYPE_SHEDDING_BOX (ks_shedding_box_get_type())
G_DECLARE_DERIVABLE_TYPE(KsSheddingBox, ks_shedding_box, KS, SHEDDING_BOX, GtkWidget)

struct _KsSheddingBoxClass {
  GtkWidgetClass parent_class;
  GtkOrientation orientation;
  int comfort; /* The length below which the expanding child is cramped. */
};
