/* A number's control: a slider, a button that plays it to and fro, a typed value and a reset.
 *
 * Signal "moved" (double value, gboolean settled): unsettled while the slider moves, then settled
 * once when it rests. A reset gives NaN. */
#pragma once

#include "engine/core/parameter.h"
#include "ui/widgets/common/shedding-box.h"

#define KS_TYPE_SLIDER (ks_slider_get_type())
G_DECLARE_FINAL_TYPE(KsSlider, ks_slider, KS, SLIDER, KsSheddingBox)

KsSlider *ks_slider_new(const KsParameter *parameter, KsRange range);

/* Shows a value without emitting anything. The reset is offered if it is `changed`. */
void ks_slider_show(KsSlider *self, double value, gboolean changed);

/* Says that a move has been answered. While it plays, it keeps only a little ahead of these. */
void ks_slider_note_result(KsSlider *self);

/* If it is playing, settles where it is. */
void ks_slider_stop(KsSlider *self);

/* The label at its start, for lining sliders up. */
GtkWidget *ks_slider_get_title(KsSlider *self);
