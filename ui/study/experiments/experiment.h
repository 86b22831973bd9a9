/* An experiment is one constant table, and one line in registry.c. Its mathematics is in
 * engine/theory; here it gets its sliders and its charts. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/fit.h"
#include "ui/study/experiments/findings.h"

/* One run of an experiment. */
typedef struct {
  KsContext *context;
  KsSpec settings;
  guint64 seed;
  const KsPrepared *prepared;   /* The open data; NULL unless it uses that. */
  const KsEmbedding *embedding; /* The active panel's; NULL unless it uses one and there is one. */
  /* Call it as the charts fill in, at the pace of pace.h, and at the end. */
  void (*show)(const KsFindings *findings, gpointer data);
  gpointer data;
} KsTrial;

typedef struct {
  /* First, so that a spec's method is its experiment. Only the name, title, summary and
   * parameters count. */
  KsMethod about;
  gboolean uses_data;
  gboolean (*uses_embedding)(const KsSpec *settings); /* May be NULL. */
  gboolean (*run)(const KsTrial *trial);              /* FALSE leaves its error in the context. */
} KsExperiment;

/* All of them in menu order, NULL-terminated. */
const KsExperiment *const *ks_experiments(void);

/* Reads `name[:parameter=value,...]`, or sets a KS_ERROR_USAGE. */
gboolean ks_experiment_parse(const char *text, KsSpec *settings, GError **error);

static inline const KsExperiment *ks_experiment_of(const KsSpec *settings) {
  return (const KsExperiment *)settings->method;
}
