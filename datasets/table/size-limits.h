/* The most that a data set may hold, whatever its format. */
#pragma once

#define KS_MAXIMUM_ROWS 10000000
#define KS_MAXIMUM_COLUMNS 100000
#define KS_MAXIMUM_CELLS 1000000000
