#include "app/desktop/actions.h"
#include "ui/tools/sweep-strip.h"
#include "ui/tools/tuner.h"

void ks_sweep_actions_add(KsWindow *window) {
  static const KsToolAction sweep = {"sweep", "Sweep", KS_DOCK_BELOW, ks_sweep_strip_new};
  static const KsToolAction tune = {"tune", "Tune", KS_DOCK_BELOW, ks_tuner_new};
  ks_tool_action_add(window, &sweep);
  ks_tool_action_add(window, &tune);
}
