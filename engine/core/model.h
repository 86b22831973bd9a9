/* What a fit has learnt: named arrays, and a function that places rows by them. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/matrix.h"

/* The array of training rows, in a model that needs them. */
#define KS_MODEL_ROWS "rows"

typedef struct KsModel KsModel;

/* One way of placing rows. Several methods share each. */
typedef struct {
  const char *name;
  /* For a model from a file: whether `place` can use its arrays. It may set `unpacked`. */
  gboolean (*check)(KsModel *model, GError **error);
  /* Fills the zeroed `out` with the coordinates of `rows`. */
  gboolean (*place)(KsContext *context, const KsModel *model, const KsMatrix *rows, KsDense *out);
} KsPlacer;

/* It has either `dense` or `matrix`. */
typedef struct {
  char *name;
  KsDense *dense;
  KsMatrix *matrix;
} KsModelArray;

struct KsModel {
  const KsPlacer *placer;
  gsize features, dims;
  GArray *arrays;    /* KsModelArray. */
  gpointer unpacked; /* A shared block that the placer made of the arrays, or NULL. */
};
KS_DEFINE_SHARED(KsModel)

/* A model with no arrays yet. */
KsModel *ks_model_new(const KsPlacer *placer, gsize features, gsize dims);

/* A model that shares another's arrays, and can be given more. */
KsModel *ks_model_copy(const KsModel *model);

/* Each adds an array under a new name, and a reference to it. A number is 1 × 1. */
void ks_model_add_dense(KsModel *model, const char *name, const KsDense *dense);
void ks_model_add_matrix(KsModel *model, const char *name, const KsMatrix *matrix);
void ks_model_add_number(KsModel *model, const char *name, double number);

/* The first two give NULL for an array that the model lacks. */
const KsDense *ks_model_get_dense(const KsModel *model, const char *name);
const KsMatrix *ks_model_get_matrix(const KsModel *model, const char *name);
double ks_model_get_number(const KsModel *model, const char *name);

/* Makes any row that equals one of `rows` take that row's `coordinates`, whatever the placer says.
 * It replaces earlier pins. */
void ks_model_pin_rows(KsModel *model, const KsMatrix *rows, const KsDense *coordinates);

/* Whether it holds the features of training rows. */
gboolean ks_model_holds_rows(const KsModel *model);

/* Fills the zeroed `out` with the coordinates of prepared rows. */
gboolean ks_model_place(KsContext *context, const KsModel *model, const KsMatrix *rows,
                        KsDense *out);

/* For a model from a file: whether ks_model_place() can use it. Sets a KS_ERROR_DATA if not. */
gboolean ks_model_check(KsModel *model, GError **error);

/* For checks. Each sets a KS_ERROR_DATA that names the array, unless it is as described. A size of
 * KS_ANY_SIZE stands for any but 0. */
#define KS_ANY_SIZE 0
const KsDense *ks_model_expect_dense(const KsModel *model, const char *name, gsize rows,
                                     gsize columns, GError **error);
const KsMatrix *ks_model_expect_rows(const KsModel *model, const char *name, GError **error);
gboolean ks_model_expect_number(const KsModel *model, const char *name, double minimum,
                                double maximum, GError **error);
gboolean ks_model_refuse_array(const char *name, GError **error);
