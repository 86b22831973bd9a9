/* What an array's shape says about it. */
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

/* Takes one array's contents. It checks counts, indices, infinities and cancellation, and spends
 * memory only as contents arrive. */
typedef struct KsArraySink KsArraySink;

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

/* How an array's axes make a matrix. Those not named here make the columns, the last fastest. */
typedef struct {
  guint sample_axis;
  int colour_axis;     /* Red, green and blue, to be mixed to grey; or -1. */
  gsize width, height; /* 0 unless the samples are images. */
} KsArrayLayout;

/* Whether it is readable, and runs along one axis only. A single value is no vector. */
gboolean ks_array_is_vector(const KsArray *array);

/* Whether it holds numbers along two axes or more. */
gboolean ks_array_is_matrix(const KsArray *array);

/* The axis that samples run along by default: the first or the last. */
guint ks_array_guess_sample_axis(const KsArrayFile *file, const KsArray *array);

/* Finds images and their colours among the other axes. */
KsArrayLayout ks_array_find_layout(const KsArray *array, guint sample_axis);
