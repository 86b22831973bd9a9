/* A lesson's emphasis, formulas and class names, as Pango markup. docs/lesson-format.md has the
 * forms. */
#pragma once

#include "ui/plot/colouring.h"

/* Whatever is not one of those stays text. `classes` may be NULL. */
char *ks_rich_text_to_markup(const char *text, const KsColouring *classes, gboolean dark);

/* A group's marker, as a character in its colour. */
char *ks_marker_to_markup(KsMarker marker);

/* What each symbol of a method's objective stands for, in one sentence. */
char *ks_objective_define_symbols(const char *objective);
