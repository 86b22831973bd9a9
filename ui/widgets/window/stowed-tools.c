#include "ui/widgets/window/stowed-tools.h"

static void free_tool(gpointer tool) {
  g_clear_object(&tool);
}

void ks_stowed_tools_stow(KsStowedTools *self, KsStudy *study) {
  if (!self->by_study)
    self->by_study = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  GPtrArray *tools = g_ptr_array_new_with_free_func(free_tool);
  for (gsize i = 0; i < KS_DOCK_COUNT; i++)
    g_ptr_array_add(tools, ks_dock_take_tool(self->docks[i]));
  g_hash_table_insert(self->by_study, study, tools);
}

void ks_stowed_tools_bring_back(KsStowedTools *self, KsStudy *study) {
  GPtrArray *tools = self->by_study ? g_hash_table_lookup(self->by_study, study) : NULL;
  if (!tools)
    return;
  for (gsize i = 0; i < KS_DOCK_COUNT; i++)
    ks_dock_put_back(self->docks[i], tools->pdata[i]);
  g_hash_table_remove(self->by_study, study);
}

static gboolean has_ended(gpointer study, gpointer tools, gpointer studies) {
  KsPaintedStudy *painting = ks_studies_get_painted_study(studies);
  return study != ks_studies_get_own(studies) && study != ks_studies_get_lesson(studies) &&
         !(painting && study == ks_painted_study_get_study(painting));
}

void ks_stowed_tools_forget_ended(KsStowedTools *self, KsStudies *studies) {
  if (self->by_study)
    g_hash_table_foreach_remove(self->by_study, has_ended, studies);
}

void ks_stowed_tools_clear(KsStowedTools *self) {
  for (gsize i = 0; i < KS_DOCK_COUNT; i++)
    ks_dock_close(self->docks[i]);
  g_clear_pointer(&self->by_study, g_hash_table_unref);
}
