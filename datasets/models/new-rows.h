/* Places the rows of a new file by a saved model, and predicts their labels. */
#pragma once

#include "datasets/models/saved-model.h"
#include "engine/prediction/predictor.h"

typedef struct {
  KsSavedModel *saved;
  KsDataset *dataset;
  gsize count;
  guint32 *rows;         /* In the data set. */
  const KsColumn *names; /* Or NULL. */
  KsDense *coordinates;
  KsPrediction *predictions; /* NULL if the model predicts nothing. */
  guint8 *unusual;           /* Flags the rows that are unlike anything in training. */
  gsize unusual_count;
  GPtrArray *notes; /* KsNote. */
} KsNewRows;
KS_DEFINE_SHARED(KsNewRows)

/* Loads options->source as the model needs it. Only the import options are heeded. */
KsDataset *ks_new_rows_load(const KsSavedModel *saved, const KsDataOptions *options,
                            KsContext *context, GError **error);

/* Leaves any error in the context. */
KsNewRows *ks_new_rows_place(KsContext *context, const KsSavedModel *saved,
                             const KsDataset *dataset);

/* The predicted label as text, or NULL if there is none. */
char *ks_new_rows_format_prediction(const KsNewRows *rows, gsize index);

/* CSV with the columns row, name, predicted, dim1 and so on, confidence, low and high for a number,
 * unusual, and then any `appended` ones (see writers/columns.h). */
GString *ks_new_rows_format_csv(const KsNewRows *rows, const GPtrArray *appended);
