/* The container of Office 97, as [MS-CFB] describes it. */
#pragma once

#include "datasets/readers/bytes.h"

/* The first stream of that name. NULL if there is none, or else with `is_damaged` set. */
GBytes *ks_compound_file_read(KsBytes file, const char *name, gboolean *is_damaged);
