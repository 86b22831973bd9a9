/* Packed files, folders and saving, through the real program. */
#include "tests/app/cli.h"

static void run(const char *command) {
  g_auto(KsOutput) output = ks_shell(command, 0);
}

static void test_gzip_checksum(void) {
  run("seq 100000 | sed 's/.*/&.5,1&/' | gzip > a.gz && cat a.gz a.gz > two.gz && cp a.gz bad.gz "
      "&& "
      "printf XXXX | dd of=bad.gz bs=1 seek=$(($(wc -c < a.gz) - 8)) conv=notrunc");
  g_autoptr(JsonObject) both = ks_cli_json("info two.gz --json", 0);
  g_assert_cmpint(json_object_get_int_member(both, "rows"), ==, 200000);
  ks_cli_refuses("info bad.gz", 1, "checksum");
  run("mkdir -p t/a t/b && echo one two > t/a/1 && echo two > t/b/1 && tar czf t.tgz t && "
      "printf XXXX | dd of=t.tgz bs=1 seek=$(($(wc -c < t.tgz) - 8)) conv=notrunc");
  ks_cli_refuses("info t.tgz", 1, "checksum");
}

static void test_folders(void) {
  run("for part in train test; do for class in \"$(printf 'K\\344se')\" \"$(printf 'K\\366se')\"; "
      "do "
      "mkdir -p \"m/$part/$class\"; for i in 1 2 3; do "
      "printf 'From: a\\nNewsgroups: secret\\nSubject: hello\\n\\nword%s %s' $(echo $i | tr 123 "
      "abc) $part "
      "> \"m/$part/$class/$i\"; done; done; done");
  g_autoptr(JsonObject) info = ks_cli_json("info m --holdout given --json", 0);
  g_assert_cmpuint(json_object_get_size(json_object_get_object_member(info, "classes")), ==, 2);
  g_assert_cmpint(json_object_get_int_member(info, "held_out"), ==, 6);
  g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), info);
  g_autofree char *text = json_to_string(node, FALSE);
  ks_assert_contains(text, "\"kind\":\"mail\"");
}

static void test_saving(void) {
  run("echo old > real.csv && chmod 600 real.csv && ln -s real.csv link.csv && ln -s new.csv "
      "loose.csv && "
      "$CLI embed iris --method pca -o link.csv && $CLI embed iris --method pca -o loose.csv && "
      "test -L link.csv && test -L loose.csv && cmp real.csv new.csv && test $(stat -c %a "
      "real.csv) = 600");
  run("chmod 664 real.csv && umask 077 && $CLI embed iris --method pca -o real.csv && test $(stat "
      "-c %a real.csv) = 664");
  g_auto(KsOutput) full =
      ks_shell("trap '' XFSZ; ulimit -f 1; $CLI embed wine --method pca -o link.csv", 1);
  ks_assert_contains(full.err, "Cannot write “link.csv”: File too large");
  run("cmp real.csv new.csv && ! ls -A | grep kernelscope");
}

static void test_version_1_fingerprint(void) {
  g_autofree char *folder = g_shell_quote(g_test_get_filename(G_TEST_DIST, "workspaces", NULL));
  g_autofree char *command =
      g_strdup_printf("cp -r %s w && $CLI compare w/version-1-long-numbers.kscope", folder);
  g_auto(KsOutput) same = ks_shell(command, 0);
  g_assert_null(strstr(same.err, "has changed"));
  g_auto(KsOutput) changed =
      ks_shell("sed -i s/1700000002.5/1700000002.75/ w/data/long-numbers.csv && $CLI compare "
               "w/version-1-long-numbers.kscope",
               0);
  ks_assert_contains(changed.err, "has changed");
}

int main(int argc, char **argv) {
  ks_cli_test_init(&argc, &argv);
  g_test_add_func("/cli/files/gzip-checksum", test_gzip_checksum);
  g_test_add_func("/cli/files/folders", test_folders);
  g_test_add_func("/cli/files/saving", test_saving);
  g_test_add_func("/cli/files/version-1-fingerprint", test_version_1_fingerprint);
  return g_test_run();
}
