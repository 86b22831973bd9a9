#include "engine/routines/neighbours/shortlists.h"

#include "engine/core/memory.h"
#include "engine/core/parallel.h"
#include "engine/routines/neighbours/distances-simd.h"

#include <math.h>
#include <sched.h>
#include <string.h>

#define PIECE 256
#define FEW 8
#define KEYS_PER_CHUNK 16384

/* A squared distance's bits above a row's number, so that keys sort as neighbours do. */
typedef guint64 Key;

typedef struct {
  float reach; /* Nothing farther can be among the nearest. */
  guint32 length;
  atomic_bool busy;
} List;

/* Candidates within reach are appended, and a full list is cut back to its nearest. That costs a
 * few branchless steps a candidate, where a heap mispredicts at every level. */
struct KsShortlists {
  gsize first, rows, count, capacity;
  gboolean skip_own;
  List *lists;
  Key *keys;
};

static Key make_key(float distance, guint32 row) {
  /* An overflowed distance still fills a place. */
  distance = distance < G_MAXFLOAT ? distance : G_MAXFLOAT;
  guint32 bits;
  memcpy(&bits, &distance, sizeof bits);
  return (Key)bits << 32 | row;
}

static KsNeighbour read_key(Key key) {
  KsNeighbour neighbour = {.row = (guint32)key};
  guint32 bits = (guint32)(key >> 32);
  memcpy(&neighbour.squared_distance, &bits, sizeof bits);
  return neighbour;
}

/* Moves the keys below a pivot before it and the others after it, and returns its place. */
static gsize partition(Key *keys, gsize count) {
  gsize a = count / 4, b = count / 2, c = count - 1 - count / 4, below = 0;
  gsize chosen = (keys[a] < keys[b]) == (keys[b] < keys[c])   ? b
                 : (keys[a] < keys[b]) == (keys[a] < keys[c]) ? c
                                                              : a;
  Key pivot = keys[chosen];
  keys[chosen] = keys[count - 1];
  for (gsize i = 0; i + 1 < count; i++) {
    Key key = keys[i];
    keys[i] = keys[below];
    keys[below] = key;
    below += key < pivot;
  }
  keys[count - 1] = keys[below];
  keys[below] = pivot;
  return below;
}

/* Keeps the least keys: `count` of them or up to `spare` more, with the greatest last. */
static gsize keep_least(Key *keys, gsize length, gsize count, gsize spare) {
  for (gsize low = 0, high = length;;) {
    gsize kept = low + partition(keys + low, high - low) + 1;
    if (kept < count)
      low = kept;
    else if (kept > count + spare)
      high = kept - 1;
    else
      return kept;
  }
}

/* Writes distinct keys in order. */
/* NOLINTNEXTLINE(misc-no-recursion): a quicksort, of one row's neighbours at most. */
static void write_sorted(Key *keys, gsize count, KsNeighbour *out) {
  while (count > FEW) {
    gsize pivot = partition(keys, count);
    write_sorted(keys + pivot + 1, count - pivot - 1, out + pivot + 1);
    out[pivot] = read_key(keys[pivot]);
    count = pivot;
  }
  for (gsize i = 0; i < count; i++) {
    gsize rank = 0;
    for (gsize j = 0; j < count; j++)
      rank += keys[j] < keys[i];
    out[rank] = read_key(keys[i]);
  }
}

static void clear_shortlists(gpointer data) {
  KsShortlists *lists = data;
  g_free(lists->lists);
  g_free(lists->keys);
}

KsShortlists *ks_shortlists_new(gsize first, gsize rows, gsize count, gboolean skip_own) {
  KsShortlists *lists = ks_shared_new(sizeof *lists, clear_shortlists);
  gsize capacity = 2 * count + FEW;
  *lists = (KsShortlists){
      first, rows, count, capacity, skip_own, g_new0(List, rows), g_new(Key, (rows * capacity))};
  ks_memory_use_huge_pages(lists->keys, rows * capacity * sizeof(Key));
  for (gsize i = 0; i < rows; i++)
    lists->lists[i].reach = INFINITY;
  return lists;
}

void ks_shortlists_offer(KsShortlists *lists, gsize row, KsCandidates candidates,
                         const float *distances) {
  List *list = lists->lists + (row - lists->first);
  Key *keys = lists->keys + (row - lists->first) * lists->capacity;
  gsize own = lists->skip_own ? row : G_MAXSIZE, capacity = lists->capacity;
  while (atomic_exchange_explicit(&list->busy, TRUE, memory_order_acquire))
    sched_yield();
  gsize length = list->length;
  float reach = list->reach;
  for (gsize first = 0, piece; first < candidates.count; first += piece) {
    guint32 places[PIECE];
    piece = MIN(isinf(reach) ? MIN(capacity, PIECE) : PIECE, candidates.count - first);
    gsize within = KS_SIMD(ks_list_within)(distances + first, piece, reach, places);
    for (gsize k = 0; k < within; k++) {
      /* cppcheck-suppress uninitvar ; it does not follow the call that fills `places` */
      gsize j = first + places[k];
      guint32 other = candidates.listed ? candidates.listed[j] : (guint32)(candidates.first + j);
      keys[length] = make_key(distances[j], other);
      length += (gsize)(!(distances[j] > reach) && other != own);
      if (length == capacity) {
        length = keep_least(keys, length, lists->count, lists->count / 4);
        reach = read_key(keys[length - 1]).squared_distance;
      }
    }
  }
  list->length = (guint32)length;
  list->reach = reach;
  atomic_store_explicit(&list->busy, FALSE, memory_order_release);
}

typedef struct {
  KsShortlists *lists;
  KsNeighbours *found;
} Finish;

static void finish_rows(gsize begin, gsize end, gpointer data) {
  const Finish *finish = data;
  const KsShortlists *lists = finish->lists;
  for (gsize i = begin; i < end; i++) {
    Key *keys = lists->keys + i * lists->capacity;
    g_assert(lists->lists[i].length >= lists->count);
    keep_least(keys, lists->lists[i].length, lists->count, 0);
    write_sorted(keys, lists->count, ks_neighbours_of(finish->found, lists->first + i));
  }
}

gboolean ks_shortlists_finish(KsContext *context, KsShortlists *lists, KsNeighbours *found) {
  return ks_parallel_for(context, lists->rows, 1 + KEYS_PER_CHUNK / lists->capacity, finish_rows,
                         &(Finish){lists, found});
}
