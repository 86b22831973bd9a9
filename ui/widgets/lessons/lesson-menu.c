#include "ui/widgets/lessons/lesson-menu.h"

#include "ui/study/lessons/lesson.h"
#include "ui/study/lessons/progress.h"
#include "ui/tools/experiment-menu.h"

static GMenuModel *list_lessons(void) {
  GMenu *menu = g_menu_new();
  g_auto(GStrv) names = ks_lesson_list_bundled();
  for (gsize i = 0; names[i]; i++) {
    g_autoptr(KsLesson) lesson = ks_lesson_load_bundled(names[i], NULL);
    gsize reached = ks_lesson_progress_get(names[i]);
    g_autofree char *place = !lesson || !reached ? g_strdup("")
                             : reached + 1 >= lesson->count
                                 ? g_strdup(" ✓")
                                 : g_strdup_printf(" (at step %zu)", reached + 1);
    g_autofree char *label =
        g_strdup_printf("_%zu. %s%s", i + 1, lesson ? lesson->title : names[i], place);
    g_autofree char *action = g_strconcat("win.lesson-resume::", names[i], NULL);
    g_menu_append(menu, label, action);
  }
  g_menu_append(menu, "_Open a Lesson…", "win.open-lesson");
  g_menu_append(menu, "_Add This View as a Step…", "win.add-step");
  g_menu_append(menu, "Save a _Handout of This Lesson…", "win.handout");
  return G_MENU_MODEL(menu);
}

GtkWidget *ks_lesson_menu_new(void) {
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenuModel) lessons = list_lessons();
  g_autoptr(GMenuModel) experiments = ks_experiment_menu_new();
  g_menu_append_section(menu, NULL, lessons);
  g_menu_append_section(menu, "Experiments", experiments);
  return gtk_popover_menu_new_from_model(G_MENU_MODEL(menu));
}
