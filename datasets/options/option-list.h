/* Each data option, declared once. Flags, help, workspaces and copied commands come from it. */
#pragma once

#include "datasets/options/option-values.h"

typedef enum {
  KS_OPTION_TEXT,
  KS_OPTION_PATH, /* In the file system's encoding. */
  KS_OPTION_LIST,
  KS_OPTION_CHOICE,
  KS_OPTION_FLAG, /* As text, "yes" or "no". */
  KS_OPTION_COUNT,
  KS_OPTION_AXES, /* A count, or "none". */
  KS_OPTION_FRACTION,
  KS_OPTION_SEED,
  KS_OPTION_IMAGE_SIZE,
  KS_OPTION_ROWS,
  KS_OPTION_ENCODING,
} KsOptionType;

typedef struct {
  const char *name;  /* The flag, without its dashes. */
  gsize offset;      /* In KsDataOptions. */
  const char *value; /* Its placeholder in the help. */
  const char *help;
  const char *const *choices; /* For the values from 1, as 0 is the default; or a list's items. */
  const char *marks;          /* A character for each choice, which may be typed instead. */
  KsOptionType type;
  gboolean may_be_empty;
} KsOption;

/* All of them, ended by one with no name. */
const KsOption *ks_option_list(void);

/* The option of that name, or NULL. */
const KsOption *ks_option_find(const char *name);

/* Whether it belongs to KsImport. */
gboolean ks_option_is_import(const KsOption *option);

/* Sets it from text, or else a KS_ERROR_USAGE. NULL restores the default. */
gboolean ks_option_set(const KsOption *option, KsDataOptions *options, const char *text,
                       GError **error);

/* Text that sets it to the same value, or NULL at the default. */
char *ks_option_get(const KsOption *option, const KsDataOptions *options);

/* The names in a list such as "a,b". A comma after a backslash is part of a name. */
GStrv ks_list_split(const char *text);

/* Whether its value is kept as one string. */
static inline gboolean ks_option_is_string(const KsOption *option) {
  return option->type == KS_OPTION_TEXT || option->type == KS_OPTION_PATH ||
         option->type == KS_OPTION_IMAGE_SIZE || option->type == KS_OPTION_ROWS ||
         option->type == KS_OPTION_ENCODING;
}

/* Where its value is kept. */
static inline gpointer ks_option_locate(const KsOption *option, const KsDataOptions *options) {
  return (char *)options + option->offset;
}
