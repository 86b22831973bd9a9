/* The columns of a saved painting. Both have one unit, so a table with them is not scaled unless
 * the user asks: that would undo the proportions that were painted. */
#pragma once

#define KS_CANVAS_X "canvas_x"
#define KS_CANVAS_Y "canvas_y"
