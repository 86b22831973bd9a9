#include "datasets/readers/folders/members.h"

#include "datasets/table/text.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#define HEAD_SIZE 512
#define MAXIMUM_PATH_SIZE 1024
#define MAXIMUM_VISITS 100 /* Links that fork at each level double the paths to the next. */

typedef struct {
  const KsInput *input;
  GPtrArray *members;
  GPtrArray *ancestors; /* The real paths of the folders being listed, each ending in a slash. */
  GHashTable *visits;   /* From the real path of a folder to how often it has been entered. */
  gsize seen, links;
} Lister;

static void free_member(gpointer data) {
  KsMember *member = data;
  g_free(member->path);
  g_strfreev(member->parts);
  g_free(member->location);
  g_free(member);
}

static gboolean is_clutter(const char *name) {
  return name[0] == '.' || g_str_has_prefix(name, "~$") || g_str_equal(name, "__MACOSX") ||
         g_str_equal(name, "Icon\r") || g_ascii_strcasecmp(name, "Thumbs.db") == 0 ||
         g_ascii_strcasecmp(name, "desktop.ini") == 0;
}

static gboolean check_limits(Lister *lister, const char *path, guint depth, GError **error) {
  const char *name = lister->input->name;
  if (++lister->seen > KS_MAXIMUM_MEMBERS)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s holds more than the limit of %d files", name,
                        KS_MAXIMUM_MEMBERS);
  if (depth > KS_MAXIMUM_DEPTH)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s has folders more than the limit of %d deep",
                        name, KS_MAXIMUM_DEPTH);
  if (strlen(path) > MAXIMUM_PATH_SIZE)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                        "%s has a path longer than the limit of %d bytes", name, MAXIMUM_PATH_SIZE);
  return TRUE;
}

/* The zip format says that a name without the UTF-8 flag is in CP437, but macOS writes UTF-8 there.
 */
static char *decode_name(const Lister *lister, const char *name) {
  gboolean is_cp437 = ks_input_is_zip(lister->input) && !g_utf8_validate(name, -1, NULL);
  char *decoded = is_cp437 ? g_convert(name, -1, "UTF-8", "CP437", NULL, NULL, NULL) : NULL;
  return decoded ? decoded : ks_text_escape_bytes(name);
}

/* Adds a file, or returns NULL for clutter. */
static KsMember *add_member(Lister *lister, const char *path, const char *head, gsize size) {
  g_autofree char *copy = g_strdup(path);
  g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
  for (char *rest = copy, *part; (part = strsep(&rest, "/"));) {
    if (!*part || g_str_equal(part, ".") || g_str_equal(part, ".."))
      continue;
    if (is_clutter(part))
      return NULL;
    g_ptr_array_add(parts, decode_name(lister, part));
  }
  if (parts->len == 0)
    return NULL;
  KsMember *member = g_new0(KsMember, 1);
  member->depth = parts->len - 1;
  member->kind = ks_member_classify(parts->pdata[member->depth], head, MIN(size, HEAD_SIZE));
  g_ptr_array_add(parts, NULL);
  member->parts = (GStrv)g_ptr_array_steal(parts, NULL);
  member->path = g_strjoinv("/", member->parts);
  g_ptr_array_add(lister->members, member);
  return member;
}

static gboolean list_archive(Lister *lister, GError **error) {
  g_autoptr(KsInput) archive = ks_input_reopen_archive(lister->input, error);
  for (gsize position = 0;; position++) {
    const char *path = NULL;
    if (!archive || !ks_input_next_member(archive, &path, error))
      return FALSE;
    lister->links = archive->other_members;
    if (!path)
      return TRUE;
    if (!ks_input_advance(archive, error))
      return FALSE;
    KsMember *member = add_member(lister, path, archive->block, archive->size);
    if (!check_limits(lister, path, member ? member->depth : 0, error))
      return FALSE;
    if (member)
      member->position = position;
  }
}

static gboolean list_file(Lister *lister, const char *location, const char *path, GError **error) {
  FILE *file = g_fopen(location, "rb");
  if (!file)
    return ks_input_fail_opening(location, error);
  char head[HEAD_SIZE];
  gsize size = fread(head, 1, sizeof head, file);
  (void)fclose(file);
  KsMember *member = add_member(lister, path, head, size);
  if (member)
    member->location = g_strdup(location);
  return TRUE;
}

/* Enters a folder, unless it holds one that is being listed, which would be a loop. */
static gboolean enter(Lister *lister, const char *location) {
  g_autofree char *real = realpath(location, NULL);
  g_autofree char *folder = g_build_path("/", real ? real : location, "/", NULL);
  for (guint i = 0; i < lister->ancestors->len; i++)
    if (g_str_has_prefix(lister->ancestors->pdata[i], folder))
      return FALSE;
  g_ptr_array_add(lister->ancestors, g_steal_pointer(&folder));
  return TRUE;
}

static gboolean count_visit(Lister *lister, GError **error) {
  const char *folder = lister->ancestors->pdata[lister->ancestors->len - 1];
  guint visits = GPOINTER_TO_UINT(g_hash_table_lookup(lister->visits, folder)) + 1;
  g_hash_table_insert(lister->visits, g_strdup(folder), GUINT_TO_POINTER(visits));
  return visits <= MAXIMUM_VISITS ||
         ks_data_fail(error, KS_ERROR_TOO_LARGE,
                      "%s has links that lead to one folder in more than the limit of %d ways",
                      lister->input->name, MAXIMUM_VISITS);
}

/* NOLINTNEXTLINE(misc-no-recursion): check_limits() bounds the depth. */
static gboolean list_folder(Lister *lister, const char *folder, const char *prefix,
                            GError **error) {
  if (!enter(lister, folder)) {
    lister->links++;
    return TRUE;
  }
  if (!count_visit(lister, error))
    return FALSE;
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  if (!entries)
    return ks_input_fail_opening(folder, error);
  guint depth = lister->ancestors->len - 1;
  for (const char *name; (name = g_dir_read_name(entries));) {
    if (is_clutter(name))
      continue;
    g_autofree char *location = g_build_filename(folder, name, NULL);
    g_autofree char *path = g_build_filename(prefix, name, NULL);
    if (!ks_progress_check_row(lister->input->context, "Listing files", lister->seen, 0, error) ||
        !check_limits(lister, path, depth, error))
      return FALSE;
    GStatBuf status;
    if (g_stat(location, &status) != 0 || !(S_ISDIR(status.st_mode) || S_ISREG(status.st_mode)))
      lister->links++;
    else if (S_ISDIR(status.st_mode) ? !list_folder(lister, location, path, error)
                                     : !list_file(lister, location, path, error))
      return FALSE;
  }
  g_ptr_array_remove_index(lister->ancestors, depth);
  return TRUE;
}

static int compare_paths(gconstpointer first, gconstpointer second) {
  GStrv a = (*(KsMember *const *)first)->parts, b = (*(KsMember *const *)second)->parts;
  while (*a && *b && g_str_equal(*a, *b)) {
    a++;
    b++;
  }
  if (!*a || !*b)
    return !*b - !*a;
  int order = ks_text_compare_naturally(*a, *b);
  return order ? order : strcmp(*a, *b);
}

GPtrArray *ks_members_list(const KsInput *input, gsize *links, GError **error) {
  g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func(free_member);
  g_autoptr(GPtrArray) ancestors = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) visits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Lister lister = {input, members, ancestors, visits, 0, 0};
  if (input->is_folder ? !list_folder(&lister, input->path, "", error)
                       : !list_archive(&lister, error))
    return NULL;
  g_ptr_array_sort(members, compare_paths);
  *links = lister.links;
  return g_steal_pointer(&members);
}

char *ks_members_describe(const GPtrArray *members) {
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  for (guint i = 0; i < members->len; i++)
    g_ptr_array_add(paths, ((KsMember *)members->pdata[i])->path);
  return ks_text_list(paths);
}
