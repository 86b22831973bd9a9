#include "app/desktop/actions.h"
#include "ui/tools/score-table.h"

void ks_score_actions_add(KsWindow *window) {
  static const KsToolAction scores = {"scores", "Scores", KS_DOCK_BELOW, ks_score_table_new};
  ks_tool_action_add(window, &scores);
}
