/* The tools of the studies that do not show, kept as they were left. */
#pragma once

#include "ui/study/studies.h"
#include "ui/widgets/window/dock.h"

#define KS_DOCK_COUNT 2

typedef struct {
  KsDock *docks[KS_DOCK_COUNT];
  GHashTable *by_study; /* A GPtrArray of each dock's tool. */
} KsStowedTools;

/* Empties the docks. */
void ks_stowed_tools_stow(KsStowedTools *self, KsStudy *study);

void ks_stowed_tools_bring_back(KsStowedTools *self, KsStudy *study);

/* Drops the tools of studies that `studies` no longer holds. */
void ks_stowed_tools_forget_ended(KsStowedTools *self, KsStudies *studies);

/* Drops them all, and those in the docks. */
void ks_stowed_tools_clear(KsStowedTools *self);
