/* Thrift's compact protocol, in which Parquet keeps its metadata. */
#pragma once

#include "datasets/readers/bytes.h"

/* A value. Its members or elements follow it in one array. */
typedef struct {
  gint64 number;       /* Or the size of `bytes`. */
  const guint8 *bytes; /* NULL unless it is a string. */
  guint32 span;        /* How many nodes it takes, with all below it. */
  gint32 id;           /* In its struct. */
} KsThrift;

/* Reads a struct, which is the array's first KsThrift; or returns NULL if it is damaged. */
GArray *ks_thrift_parse(KsBytes *bytes);

static inline const KsThrift *ks_thrift_get_root(const GArray *nodes) {
  return &g_array_index(nodes, KsThrift, 0);
}

/* The member or element after `child`, or the first if that is NULL; or NULL at the end. Here and
 * below, the parent may be NULL. */
const KsThrift *ks_thrift_next(const KsThrift *parent, const KsThrift *child);

const KsThrift *ks_thrift_get(const KsThrift *parent, int id);

/* A member's number, or -1 if it is absent. */
gint64 ks_thrift_get_number(const KsThrift *parent, int id);
