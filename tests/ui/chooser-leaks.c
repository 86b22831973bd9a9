#include "tests/ui/chooser-leaks.h"

#ifdef __SANITIZE_ADDRESS__
#include <gtk/gtk.h>
#include <sanitizer/lsan_interface.h>
#include <stdatomic.h>

/* GIO's threads may still be listing a folder for it. */
#define AFTERMATH_MICROSECONDS 200000

/* At first too: GLib drops the first table of quarks once the chooser has filled it. */
static _Atomic gint64 ignored_until = G_MAXINT64;

void __sanitizer_malloc_hook(const volatile void *block, size_t size);

void __sanitizer_malloc_hook(const volatile void *block, size_t size) {
  gint64 until = ignored_until;
  if (until == G_MAXINT64 || (until > 0 && g_get_monotonic_time() < until))
    __lsan_ignore_object((const void *)block);
}

/* The build wraps this call, for a chooser starts its work as soon as it is made. */
__typeof__(gtk_file_chooser_native_new) __real_gtk_file_chooser_native_new,
    __wrap_gtk_file_chooser_native_new;

GtkFileChooserNative *__wrap_gtk_file_chooser_native_new(const char *title, GtkWindow *parent,
                                                         GtkFileChooserAction action,
                                                         const char *accept, const char *cancel) {
  ignored_until = G_MAXINT64;
  return __real_gtk_file_chooser_native_new(title, parent, action, accept, cancel);
}

static gboolean on_unmap(GSignalInvocationHint *hint, guint count, const GValue *values,
                         gpointer unused) {
  if (g_str_equal(G_OBJECT_TYPE_NAME(g_value_get_object(values)), "GtkFileChooserDialog"))
    ignored_until = g_get_monotonic_time() + AFTERMATH_MICROSECONDS;
  return TRUE;
}

void ks_test_ignore_chooser_leaks(void) {
  g_type_class_ref(GTK_TYPE_WIDGET);
  g_signal_add_emission_hook(g_signal_lookup("unmap", GTK_TYPE_WIDGET), 0, on_unmap, NULL, NULL);
  ignored_until = 0;
}
#else
void ks_test_ignore_chooser_leaks(void) {}
#endif
