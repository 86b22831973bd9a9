/* Keeps a panel's mechanism up to date with its picture, in a lane. */
#pragma once

#include "ui/study/panel.h"

typedef struct KsMechanismTask KsMechanismTask;

/* `changed` is called with `data` when a new one is ready. The panel must outlast it. */
KsMechanismTask *ks_mechanism_task_new(KsRunner *runner, KsPanel *panel,
                                       void (*changed)(gpointer data), gpointer data);
void ks_mechanism_task_free(KsMechanismTask *task);

/* Call it when the panel's picture has changed. */
void ks_mechanism_task_update(KsMechanismTask *task);

/* It may trail a moving slider by a moment. NULL if the panel shows none. */
const KsMechanism *ks_mechanism_task_get(const KsMechanismTask *task);
