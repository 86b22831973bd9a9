#include "app/desktop/actions.h"
#include "ui/tools/explain.h"

void ks_explain_actions_add(KsWindow *window) {
  static const KsToolAction tool = {"explain", "Explain", KS_DOCK_BESIDE, ks_explain_tool_new};
  ks_tool_action_add(window, &tool);
}
