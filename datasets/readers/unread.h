/* Formats that are recognised but not read. Each is refused by its name, with a way out. */
#pragma once

#include "datasets/readers/input.h"

/* FALSE, with the error, if the input's first block starts such a file. */
gboolean ks_input_check_readable(const KsInput *input, GError **error);
