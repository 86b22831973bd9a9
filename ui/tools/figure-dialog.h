/* Choosing what an exported figure shows, and its format, beside a preview that stays up to date.
 */
#pragma once

#include "ui/study/captured-figure.h"

#include <adwaita.h>

/* `ending` is static: ".png", ".svg" or ".pdf". The picture's width is that of a PNG. */
typedef void (*KsFigureChosenFunc)(GtkWindow *parent, const KsCapturedFigure *picture,
                                   const char *ending);

/* Shows the dialog, and calls `chosen` unless it is dismissed. The session must have data. */
void ks_figure_dialog_present(GtkWindow *parent, KsSession *session, gboolean only_active,
                              KsFigureChosenFunc chosen);
