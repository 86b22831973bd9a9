/* What Cell Ranger's HDF5 files and its folders have in common. */
#pragma once

#include "datasets/table/build.h"
#include "datasets/table/reporting.h"

/* The columns are text, with a row for each cell or feature. */
typedef struct {
  KsMatrix *counts; /* Cells × features. */
  KsColumn *barcodes, *names;
  KsColumn *types; /* As in "Gene Expression". NULL before Cell Ranger 3. */
} KsTenx;
void ks_tenx_clear(KsTenx *parts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsTenx, ks_tenx_clear)

/* A data set of the features of one type: by default, the genes. It takes over some parts. */
KsDataset *ks_tenx_assemble(KsTenx *parts, const char *file_name, const char *type, GError **error);
