#include "tests/bench/peer.h"

#include <glib/gstdio.h>

#include "datasets/table/text.h"
#include "tests/bench/bench.h"

#include <stdlib.h>

G_NORETURN static void give_up(const char *script, const char *cause) {
  g_printerr("Cannot run the peer %s: %s\n", script, cause);
  exit(EXIT_FAILURE);
}

void ks_peer_run(const char *script, const char *const *arguments, double *figures, gsize count) {
  const char *python = g_getenv("KERNELSCOPE_PEERS");
  if (!python)
    give_up(script, "use ./dev bench, or set KERNELSCOPE_PEERS to a Python interpreter.");
  g_autofree char *path = g_build_filename(KS_BENCH_FOLDER, script, NULL);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add_many(builder, python, path, NULL);
  g_strv_builder_addv(builder, (const char **)arguments);
  g_auto(GStrv) command = g_strv_builder_end(builder);

  g_autofree char *output = NULL;
  g_autoptr(GError) error = NULL;
  int status = 0;
  if (!g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL, &status,
                    &error) ||
      !g_spawn_check_wait_status(status, &error))
    give_up(script, error->message);

  g_auto(GStrv) words = g_strsplit_set(g_strstrip(output), " \n", -1);
  if (g_strv_length(words) != count)
    give_up(script, "it printed the wrong number of figures.");
  for (gsize k = 0; k < count; k++)
    if (!ks_number_parse(words[k], &figures[k]))
      give_up(script, "it printed something other than numbers.");
}

void ks_peer_report(const char *peer, double peer_seconds, double seconds, double target) {
  g_autofree char *what = g_strdup_printf("Times as fast as %s", peer);
  ks_bench_report_at_least(what, peer_seconds / seconds, target);
}

char *ks_peer_write_temporary(gconstpointer bytes, gsize size) {
  char *path = NULL;
  g_assert_true(g_close(g_file_open_tmp("kernelscope-XXXXXX", &path, NULL), NULL));
  g_assert_true(
      g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}
