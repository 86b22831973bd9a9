#include "tests/ui/chooser-leaks.h"

#ifdef __SANITIZE_ADDRESS__
#include <gtk/gtk.h>
#include <sanitizer/lsan_interface.h>
#include <stdatomic.h>

/* GIO's threads may still be listing a folder for it. */
#define AFTERMATH_MICROSECONDS 50000

/* At first too: GLib drops the first table of quarks once the chooser has filled it. */
static _Atomic gint64 ignored_until = G_MAXINT64;

void __sanitizer_malloc_hook(const volatile void *block, size_t size);

void __sanitizer_malloc_hook(const volatile void *block, size_t size) {
  gint64 until = ignored_until;
  if (until == G_MAXINT64 || (until > 0 && g_get_monotonic_time() < until))
    __lsan_ignore_object((const void *)block);
}

static gboolean follow_chooser(GSignalInvocationHint *hint, guint count, const GValue *values,
                               gpointer shows) {
  if (g_str_equal(G_OBJECT_TYPE_NAME(g_value_get_object(values)), "GtkFileChooserDialog"))
    ignored_until = shows ? G_MAXINT64 : g_get_monotonic_time() + AFTERMATH_MICROSECONDS;
  return TRUE;
}

void ks_test_ignore_chooser_leaks(void) {
  g_type_class_ref(GTK_TYPE_WIDGET);
  g_signal_add_emission_hook(g_signal_lookup("realize", GTK_TYPE_WIDGET), 0, follow_chooser,
                             &ignored_until, NULL);
  g_signal_add_emission_hook(g_signal_lookup("unmap", GTK_TYPE_WIDGET), 0, follow_chooser, NULL,
                             NULL);
  ignored_until = 0;
}
#else
void ks_test_ignore_chooser_leaks(void) {}
#endif
