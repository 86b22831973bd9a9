/* libFuzzer's way in. KERNELSCOPE_FUZZ names the target. */
#include "tests/fuzz/targets.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* libFuzzer passes no data of ours to its callback. */
static const KsFuzzTarget *target;

/* GLib would end with a trap, on which libFuzzer does not save the input. */
static void abort_on_warning(const char *domain, GLogLevelFlags level, const char *message,
                             gpointer data) {
  if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING)) {
    g_printerr("%s: %s\n", domain ? domain : "", message);
    abort();
  }
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  g_log_set_default_handler(abort_on_warning, NULL);
  for (target = ks_fuzz_targets(); target->name; target++)
    if (g_strcmp0(target->name, g_getenv("KERNELSCOPE_FUZZ")) == 0)
      return 0;
  g_printerr("KERNELSCOPE_FUZZ must name a target\n");
  exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) input = g_bytes_new_static(data, size);
  ks_fuzz_run(target, input, NULL);
  return 0;
}
