#include "tests/app/packing.h"

#include <archive.h>
#include <archive_entry.h>

#define BLOCK_SIZE 65536

static void write_run(struct archive *archive, KsRun run) {
  gsize per_block = MIN(BLOCK_SIZE / run.size + 1, run.times);
  g_autoptr(GString) block = g_string_new(NULL);
  for (gsize i = 0; i < per_block; i++)
    g_string_append_len(block, run.bytes, (gssize)run.size);
  for (gsize done = 0; done < run.times; done += per_block) {
    gsize size = MIN(per_block, run.times - done) * run.size;
    g_assert_cmpint(archive_write_data(archive, block->str, size), ==, size);
  }
}

static void write_member(struct archive *archive, const KsTestMember *member) {
  struct archive_entry *entry = archive_entry_new();
  gsize size = 0;
  for (const KsRun *run = member->runs; run && run->bytes; run++)
    size += run->size * run->times;
  archive_entry_set_pathname(entry, member->path);
  archive_entry_set_mode(entry, (member->symlink ? AE_IFLNK : AE_IFREG) | 0644);
  archive_entry_set_size(entry, (la_int64_t)size);
  if (member->symlink)
    archive_entry_set_symlink(entry, member->symlink);
  if (member->hardlink)
    archive_entry_set_hardlink(entry, member->hardlink);
  g_assert_cmpint(archive_write_header(archive, entry), ==, ARCHIVE_OK);
  archive_entry_free(entry);
  for (const KsRun *run = member->runs; run && run->bytes; run++)
    write_run(archive, *run);
}

static void write_members(struct archive *archive, const char *name, const KsTestMember *members) {
  g_autofree char *path = g_build_filename(g_get_home_dir(), name, NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  archive_write_set_bytes_in_last_block(archive, 1);
  archive_write_set_option(archive, NULL, "compression-level", "1");
  g_assert_cmpint(archive_write_open_filename(archive, path), ==, ARCHIVE_OK);
  for (; members->path; members++)
    write_member(archive, members);
  g_assert_cmpint(archive_write_free(archive), ==, ARCHIVE_OK);
}

void ks_scratch_write_runs(const char *name, const KsRun *runs) {
  struct archive *archive = archive_write_new();
  archive_write_set_format_raw(archive);
  if (g_str_has_suffix(name, ".gz"))
    archive_write_add_filter_gzip(archive);
  if (g_str_has_suffix(name, ".bz2"))
    archive_write_add_filter_bzip2(archive);
  write_members(archive, name, KS_MEMBERS({.path = name, .runs = runs}));
}

void ks_scratch_write_archive(const char *name, const KsTestMember *members) {
  struct archive *archive = archive_write_new();
  if (g_str_has_suffix(name, ".tar"))
    archive_write_set_format_pax_restricted(archive);
  else
    archive_write_set_format_zip(archive);
  write_members(archive, name, members);
}
