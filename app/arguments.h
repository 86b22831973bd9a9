/* The arguments that both programs take: DATA, the data options and --method. */
#pragma once

#include "datasets/options/options.h"
#include "engine/core/spec.h"
#include "ui/study/workspace/workspace.h"

typedef struct {
  char *text; /* As typed. */
  KsSpec spec;
  char *file; /* For --coordinates; the spec is then of ks_method_imported. */
  KsFeatureChoice features;
} KsMethodArgument;

KsPanelState ks_method_argument_get_state(const KsMethodArgument *method);

/* Start it zeroed. It must outlive the context that fills it. */
typedef struct {
  char *model; /* The path of a saved model, for a command that takes one. */
  KsDataOptions data;
  guint64 given;        /* A bit for each of ks_option_list(). */
  gboolean split_given; /* By --holdout or --test, so that no default hold-out applies. */
  KsMethodArgument *methods;
  gsize method_count;
} KsArguments;

/* Makes `context` read the data and import options into `arguments`. */
void ks_arguments_add_data_options(KsArguments *arguments, GOptionContext *context);

/* The same for --method and --coordinates, which may be repeated. */
void ks_arguments_add_method_option(KsArguments *arguments, GOptionContext *context);

/* Adds --threads to the main options, which must exist. */
void ks_arguments_add_threads_option(GOptionContext *context);

/* The options given, as a view for KsOverrides. It has no panels. */
KsView *ks_arguments_make_view(const KsArguments *arguments);

/* Frees what it holds and zeroes it. */
void ks_arguments_clear(KsArguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsArguments, ks_arguments_clear)

/* The exit status for a failure: 2 for bad usage, and otherwise 1. */
int ks_exit_status(const GError *error);
