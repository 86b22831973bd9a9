#include "app/desktop/actions.h"

typedef struct {
  const char *action, *keys;
} Shortcut;

static const Shortcut shortcuts[] = {
    {"win.open-file", "<Control>o"}, {"win.open-folder", "<Control><Shift>o"},
    {"win.import", "<Control>i"},    {"window.close", "<Control>w"},
    {"app.quit", "<Control>q"},
};

void ks_actions_set_shortcuts(GtkApplication *application) {
  for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++)
    gtk_application_set_accels_for_action(application, shortcuts[i].action,
                                          (const char *const[]){shortcuts[i].keys, NULL});
}
