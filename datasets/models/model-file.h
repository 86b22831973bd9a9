/* The .ksmodel format, which docs/models.md describes. It holds numbers and names, and no code. */
#pragma once

#include "datasets/models/saved-model.h"
#include "datasets/readers/input.h"

#define KS_MODEL_SUFFIX ".ksmodel"
#define KS_MODEL_VERSION 1

/* A failure leaves any old file whole. */
gboolean ks_model_file_write(const KsSavedModel *saved, const char *path, GError **error);

/* A damaged or newer file is a KS_ERROR_DATA that names the file and the cause. */
KsSavedModel *ks_model_file_read(KsInput *input, GError **error);

/* The same for a path. It leaves any error in the context. */
KsSavedModel *ks_model_file_open(const char *path, KsContext *context);
