/* A view's “figure”. */
#pragma once

#include "datasets/json/json.h"
#include "ui/plot/figure-style.h"

/* It writes nothing for the default style. */
void ks_figure_style_write(const KsFigureStyle *style, JsonObject *view);
gboolean ks_figure_style_read(JsonObject *view, KsFigureStyle *style, GError **error);
