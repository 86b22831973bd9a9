/* From a file's named arrays to a data set. A reader lists its arrays, and pours into a sink the
 * ones that are asked for. */
#pragma once

#include "datasets/readers/arrays/elements.h"
#include "datasets/readers/input.h"

#define KS_ARRAY_MAXIMUM_RANK 8

typedef enum {
  KS_ARRAY_DENSE,
  KS_ARRAY_SPARSE,     /* Of rank 2. */
  KS_ARRAY_STRINGS,    /* Its shape counts strings, not characters. */
  KS_ARRAY_UNREADABLE, /* Passed over with a note, or refused if it is asked for or alone. */
} KsArrayKind;

typedef struct {
  char *name; /* Valid UTF-8. Empty in a format that has one nameless array. */
  KsArrayKind kind;
  guint rank;
  gsize shape[KS_ARRAY_MAXIMUM_RANK]; /* As the file says: the limits are checked here. */
  gboolean column_major;              /* The first index runs fastest, as in MATLAB. */
  const char *contents; /* What an unreadable one holds, as in "complex numbers". Not freed. */
  gsize position;       /* For the reader, to find it again. */
} KsArray;

/* An empty list of KsArray. */
GPtrArray *ks_arrays_new(void);

/* Appends an array that has no shape yet. `name` need not be UTF-8. */
KsArray *ks_arrays_add(GPtrArray *arrays, const char *name, KsArrayKind kind);

/* How many elements it has, or G_MAXSIZE if that is more. */
gsize ks_array_count(const KsArray *array);

/* As in "900 × 600". */
char *ks_array_format_shape(const KsArray *array);

/* The names of those that could be the features, for a reader's list_parts. */
GStrv ks_arrays_list_parts(const GPtrArray *arrays);

/* Takes one array's contents. It checks counts, indices, infinities and cancellation, and spends
 * memory only as contents arrive. */
typedef struct KsArraySink KsArraySink;

/* A dense array's next `count` elements, in the file's order. */
gboolean ks_array_sink_add(KsArraySink *sink, const void *elements, KsElementType type,
                           int byte_order, gsize count, GError **error);

/* The same for the input's bytes from `offset` in the block at hand, until the array is full. */
gboolean ks_array_sink_add_input(KsArraySink *sink, KsInput *input, gsize offset,
                                 KsElementType type, int byte_order, GError **error);

/* An entry of a sparse array, counted from 0, in any order. Repeats are summed. */
gboolean ks_array_sink_add_entry(KsArraySink *sink, gsize row, gsize column, double value,
                                 GError **error);

/* The next string, which need not be UTF-8. It is trimmed, and is missing if empty. */
gboolean ks_array_sink_add_string(KsArraySink *sink, const char *text, GError **error);

/* Pours all of `array` into `sink`. It is called at most once an array, in any order. */
typedef gboolean (*KsArrayLoad)(const KsArray *array, KsArraySink *sink, gpointer data,
                                GError **error);

typedef struct {
  const KsInput *input;    /* For its name and context. */
  const GPtrArray *arrays; /* KsArray. */
  KsArrayLoad load;
  gpointer data;
  gboolean images_last; /* A stack is height × width × n unless something says otherwise. */
} KsArrayFile;

/* Sets an error that names the file and the array, followed by the text. Returns FALSE. */
gboolean ks_array_fail(const KsArrayFile *file, const KsArray *array, GError **error, KsError code,
                       const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Picks the features, the labels and the way that samples run, heeding import->array and
 * import->samples_in, and loads what it needs. Every column has its role (see knows_roles). */
KsDataset *ks_arrays_read(const KsArrayFile *file, const KsImport *import, GError **error);
