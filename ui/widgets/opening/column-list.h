/* The import view's table: the first rows, under each column's name and role.
 *
 * Signal "role-chosen" (guint column, guint role). */
#pragma once

#include "ui/study/preview.h"

#include <adwaita.h>

#define KS_TYPE_COLUMN_LIST (ks_column_list_get_type())
G_DECLARE_FINAL_TYPE(KsColumnList, ks_column_list, KS, COLUMN_LIST, AdwBin)

/* Shows a preview that has a data set. */
void ks_column_list_show(KsColumnList *self, const KsPreview *preview);
