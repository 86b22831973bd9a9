/* The 20 Newsgroups archive, whose members are 20news-bydate-{train,test}/GROUP/NUMBER. */
#include "datasets/catalogue/sources.h"
#include "datasets/checks/mail.h"
#include "datasets/readers/input.h"
#include "datasets/table/build.h"
#include "datasets/table/text.h"
#include "datasets/table/words.h"

#include <string.h>

#define MAXIMUM_POST_SIZE ((gsize)4 << 20)

const KsRemoteFile ks_newsgroups_file = {
    "20news-bydate.tar.gz", "https://ndownloader.figshare.com/files/5975967", (gsize)32 << 20,
    "8f1b2514ca22a5ade8fbb9cfa5727df95fa587f4c87b786e15c759fa66d95610", NULL};

typedef struct {
  gboolean is_test;
  char *group;
  guint64 number;
  char *text;
} Post;

static void clear_post(gpointer data) {
  Post *post = data;
  g_free(post->group);
  g_free(post->text);
}

static int compare_posts(gconstpointer first, gconstpointer second) {
  const Post *a = first, *b = second;
  int order = a->is_test != b->is_test ? a->is_test - b->is_test : strcmp(a->group, b->group);
  return order ? order : (a->number > b->number) - (a->number < b->number);
}

/* A few posts have stray bytes of no known encoding. */
static char *keep_subject_and_body(const char *message) {
  g_autofree char *text = g_utf8_make_valid(message, -1);
  char *kept = ks_mail_keep_subject_and_body(text);
  return kept ? kept : g_steal_pointer(&text);
}

static gboolean read_post(KsInput *input, const char *path, const KsSubset *subset, GArray *posts,
                          GError **error) {
  g_auto(GStrv) parts = g_strsplit(path, "/", -1);
  guint depth = g_strv_length(parts);
  Post post = {0};
  if (depth < 3 ||
      !g_ascii_string_to_unsigned(parts[depth - 1], 10, 0, G_MAXUINT, &post.number, NULL))
    return TRUE;
  post.is_test = g_str_has_suffix(parts[depth - 3], "-test");
  if (subset && (post.is_test || !g_strv_contains(subset->classes, parts[depth - 2])))
    return TRUE;
  g_autoptr(GString) message =
      ks_input_advance(input, error) ? ks_input_read_rest(input, MAXIMUM_POST_SIZE, error) : NULL;
  if (!message)
    return FALSE;
  post.group = ks_text_escape_bytes(parts[depth - 2]);
  post.text = keep_subject_and_body(message->str);
  g_array_append_val(posts, post);
  return TRUE;
}

static GArray *read_posts(const char *path, const KsSubset *subset, KsContext *context,
                          GError **error) {
  g_autoptr(KsInput) input = ks_input_open_archive(path, context, error);
  g_autoptr(GArray) posts = g_array_new(FALSE, FALSE, sizeof(Post));
  g_array_set_clear_func(posts, clear_post);
  const char *member = NULL;
  do {
    if (!input || !ks_input_next_member(input, &member, error) ||
        (member && !read_post(input, member, subset, posts, error)))
      return NULL;
  } while (member);
  g_array_sort(posts, compare_posts);
  /* From the end, so that the posts that are compared are still in place. */
  for (guint i = posts->len; subset && i-- > subset->rows_each;)
    if (g_str_equal(g_array_index(posts, Post, i).group,
                    g_array_index(posts, Post, i - subset->rows_each).group))
      g_array_remove_index(posts, i);
  return g_steal_pointer(&posts);
}

KsDataset *ks_load_newsgroups(const KsCatalogueEntry *entry, guint64 seed, KsContext *context,
                              GError **error) {
  g_autofree char *path = ks_remote_file_get(entry->files[0], context, error);
  g_autoptr(GArray) posts = path ? read_posts(path, entry->recipe, context, error) : NULL;
  if (!posts)
    return NULL;
  if (posts->len != entry->rows) {
    ks_data_fail(error, KS_ERROR_DATA, "%s has %u of the %zu posts of %s", path, posts->len,
                 entry->rows, entry->name);
    return NULL;
  }
  g_autoptr(KsDataset) dataset = ks_dataset_new(entry->title, posts->len, KS_SCALE_NONE);
  KsColumn *label = ks_dataset_add_column(dataset, "group", KS_ROLE_LABEL);
  g_auto(KsLevels) groups = {0};
  label->codes = g_new(gint32, posts->len);
  dataset->documents = g_new0(char *, posts->len + 1);
  for (guint row = 0; row < posts->len; row++) {
    Post *post = &g_array_index(posts, Post, row);
    label->codes[row] = ks_levels_add(&groups, post->group);
    dataset->documents[row] = g_steal_pointer(&post->text);
    if (post->is_test && !dataset->given_split)
      ks_dataset_split_at(dataset, row);
  }
  label->levels = ks_levels_steal(&groups);
  return ks_dataset_count_words(dataset, context, error) ? g_steal_pointer(&dataset) : NULL;
}
