/* The files in a folder or in a zip or tar archive, the same whichever it is. */
#pragma once

#include "datasets/readers/input.h"

#define KS_MAXIMUM_MEMBERS 1000000
#define KS_MAXIMUM_DEPTH 32

typedef enum {
  KS_MEMBER_TEXT,
  KS_MEMBER_NUMBERS, /* Text that is mostly digits. */
  KS_MEMBER_README,  /* Or a licence, or the like. */
  KS_MEMBER_IMAGE,
  KS_MEMBER_TABLE,
  KS_MEMBER_OTHER,
  KS_MEMBER_KINDS,
} KsMemberKind;

typedef struct {
  char *path;     /* From the top, as valid UTF-8. */
  GStrv parts;    /* Its folders, then its name. */
  guint depth;    /* How many folders. */
  char *location; /* On disk, or NULL in an archive. */
  gsize position; /* Among an archive's files. */
  KsMemberKind kind;
} KsMember;

/* Every KsMember in natural order, without hidden files and those that file managers leave.
 * `links` counts the links and special files that cannot be read as members. */
GPtrArray *ks_members_list(const KsInput *input, gsize *links, GError **error);

/* Takes the contents of the member at `index`. `name` is for messages. */
typedef gboolean (*KsMemberFunc)(gsize index, const char *name, GBytes *bytes, gpointer data,
                                 GError **error);

/* Hands each of `members` to `take`, in any order. One of over `limit_mib` MiB is an error. */
gboolean ks_members_read(const KsInput *input, const GPtrArray *members, gsize limit_mib,
                         KsMemberFunc take, gpointer data, GError **error);

/* The first few paths, for a message. */
char *ks_members_describe(const GPtrArray *members);

/* What a file is, by its name and its first bytes. */
KsMemberKind ks_member_classify(const char *name, const char *head, gsize size);
