/* Help, and the About window: the version, the papers, and who made the data. */
#include "app/desktop/actions.h"
#include "app/desktop/identity.h"
#include "datasets/catalogue/catalogue.h"

static const char *papers[] = {
    "Hassan Ashtiani and Ali Ghodsi, “A Dimension-Independent Generalization Bound for Kernel "
    "Supervised Principal Component Analysis”",
    "Meihong Wang, Fei Sha and Michael I. Jordan, “Unsupervised Kernel Dimension Reduction”, and "
    "its supplement",
    NULL,
};

/* Cuts of one data set are neighbours in the catalogue, and share a line. */
static void credit_data(AdwAboutWindow *about, const char *heading, gboolean bundled) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_autoptr(GString) line = g_string_new(NULL);
  for (const KsCatalogueEntry *entry = ks_catalogue(); entry->name; entry++) {
    if (!entry->credit || (entry->origin == KS_ORIGIN_BUNDLED) != bundled)
      continue;
    g_string_append_printf(line, "%s%s", line->len ? ", " : "", entry->title);
    if (g_strcmp0(entry->credit, entry[1].credit) == 0 && entry->origin == entry[1].origin)
      continue;
    g_string_append_printf(line, ": %s", entry->credit);
    g_strv_builder_add(builder, line->str);
    g_string_truncate(line, 0);
  }
  g_auto(GStrv) lines = g_strv_builder_end(builder);
  adw_about_window_add_credit_section(about, heading, (const char **)lines);
}

static void on_about(GSimpleAction *action, GVariant *unused, gpointer parent) {
  AdwAboutWindow *about =
      g_object_new(ADW_TYPE_ABOUT_WINDOW, "application-name", "Kernelscope", "application-icon",
                   KS_APPLICATION_ID, "developer-name", "See high-dimensional data", "version",
                   KS_VERSION, "transient-for", parent, "destroy-with-parent", TRUE, NULL);
  adw_about_window_add_credit_section(about, "Papers", papers);
  credit_data(about, "Bundled Data", TRUE);
  credit_data(about, "Data to Download or Install", FALSE);
  adw_about_window_add_legal_section(
      about, "Bundled Data", NULL, GTK_LICENSE_CUSTOM,
      "The values are those that scikit-learn ships under the BSD 3-Clause licence, © the "
      "scikit-learn developers. The UCI Machine Learning Repository offers Digits, Iris, Wine and "
      "Breast cancer under CC BY 4.0.");
  gtk_window_present(GTK_WINDOW(about));
}

/* Installed beside the program, or else in the checkout that it was built in. */
static void on_help(GSimpleAction *action, GVariant *unused, gpointer window) {
  static const char *const places[] = {"../../share/kernelscope/manual/index.html",
                                       "../../docs/index.html"};
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  for (gsize i = 0; program && i < G_N_ELEMENTS(places); i++) {
    g_autofree char *path = g_canonicalize_filename(places[i], program),
                    *address = g_filename_to_uri(path, NULL, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
      gtk_show_uri(window, address, GDK_CURRENT_TIME);
      return;
    }
  }
  ks_window_alert(window, "Could Not Open the Manual",
                  "It is not in share/kernelscope/manual, beside the program.");
}

void ks_about_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {{.name = "about", .activate = on_about},
                                         {.name = "help", .activate = on_help}};
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}
