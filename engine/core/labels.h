/* What supervises a method, and what a plot is scored against. */
#pragma once

#include "engine/core/shared.h"

typedef enum { KS_LABELS_NONE, KS_LABELS_CLASS, KS_LABELS_NUMBER } KsLabelKind;

#define KS_UNLABELLED (-1)

typedef struct {
  KsLabelKind kind;
  gsize count;
  gsize class_count; /* A class may have no row here. */
  gint32 *classes;   /* For classes: from 0, or KS_UNLABELLED. */
  double *numbers;   /* For numbers: NaN where unlabelled. */
  guint id;          /* Unique in the process, for cache keys. */
} KsLabels;
KS_DEFINE_SHARED(KsLabels)

/* Zeroed labels for the caller to fill. */
KsLabels *ks_labels_new(KsLabelKind kind, gsize count, gsize class_count);

/* The labels of the listed rows, or of the first `count` when `rows` is NULL. */
KsLabels *ks_labels_select(const KsLabels *labels, const guint32 *rows, gsize count);

/* Takes a row's label away. */
void ks_labels_hide(KsLabels *labels, gsize row);

/* Whether a row has a label. */
gboolean ks_labels_has(const KsLabels *labels, gsize row);

/* Whether there are two different labels. */
gboolean ks_labels_vary(const KsLabels *labels);

/* The `count` rows from `begin` up to `end` that have a label. Free with g_free(). */
guint32 *ks_labels_list_rows(const KsLabels *labels, gsize begin, gsize end, gsize *count);

gboolean ks_labels_equal(const KsLabels *a, const KsLabels *b);
