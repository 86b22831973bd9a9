/* The side tool that says why the active panel's points are where they are. */
#pragma once

#include "ui/plot/loadings.h"
#include "ui/study/explanation.h"

#include <adwaita.h>

#define KS_TYPE_EXPLAIN_TOOL (ks_explain_tool_get_type())
G_DECLARE_FINAL_TYPE(KsExplainTool, ks_explain_tool, KS, EXPLAIN_TOOL, AdwBin)

GtkWidget *ks_explain_tool_new(KsSession *session);

/* What it draws; either may be NULL. */
const KsLoadings *ks_explain_tool_get_loadings(KsExplainTool *self);
const KsKernelMap *ks_explain_tool_get_kernel(KsExplainTool *self);

/* Moves the kernel matrix above the charts. */
void ks_explain_tool_put_kernel_first(KsExplainTool *self);
