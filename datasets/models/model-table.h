/* A model file opened as data: its training rows' coordinates and labels. The window shows them as
 * the picture that new rows are added to. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/fit.h"

/* Whether the data was read from a model file. */
gboolean ks_dataset_is_model(const KsDataset *dataset);

/* Whether a panel's file, which may be NULL, is the model that is open as the data. */
gboolean ks_prepared_shows_model(const KsPrepared *prepared, const char *file);

/* The picture of such data. */
KsEmbedding *ks_model_table_get_picture(const KsPrepared *prepared);
