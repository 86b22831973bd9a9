/* A data set as it was loaded: every row and column, before any choice of label, scale or split. */
#pragma once

#include "datasets/options/import.h"
#include "datasets/table/cells.h"
#include "datasets/table/lists.h"
#include "datasets/table/notes.h"
#include "engine/core/dense.h"
#include "engine/core/matrix.h"

#define KS_MAXIMUM_CLASSES 1000
#define KS_MAXIMUM_LEVELS 500 /* Of a one-hot column. */

typedef enum {
  KS_SCALE_DEFAULT,
  KS_SCALE_NONE,
  KS_SCALE_STANDARD,
  KS_SCALE_MINMAX,
  KS_SCALE_UNIT,
} KsScale;

typedef enum {
  KS_ROLE_FEATURE,
  KS_ROLE_LABEL,   /* The label unless another is chosen. */
  KS_ROLE_NAME,    /* Names the row. */
  KS_ROLE_EXTRA,   /* Kept for colouring and the hover card. */
  KS_ROLE_ONE_HOT, /* Each of its values becomes a feature. */
  KS_ROLE_TEXT,    /* Its cells are the documents. */
  KS_ROLE_LISTS,   /* Its cells are lists of numbers, which make the matrix. */
} KsRole;

/* Where a column comes from. All but the first are the user's own: see edits/edits.h. */
typedef enum {
  KS_COLUMN_READ,
  KS_COLUMN_NAMED,
  KS_COLUMN_CORRECTED,
  KS_COLUMN_CLUSTERED,
  KS_COLUMN_SUGGESTED,
} KsColumnOrigin;

/* What a column's numbers are like, missing ones aside. */
typedef struct {
  gsize count;
  double minimum, maximum;
  gboolean whole;
} KsExtent;

/* A named column. It is text if it has `codes`. Otherwise its numbers are in `cells`, or else in
 * `numbers`, or else in the data set's matrix. */
typedef struct {
  char *name;
  KsRole role;
  KsCells *cells;       /* As typed, whether text or numbers. May be NULL. */
  KsLists *lists;       /* For a format that has lists of numbers. May be NULL. */
  double *numbers;      /* NaN where missing. */
  gssize matrix_column; /* -1 when it is not in the matrix. */
  gint32 *codes;        /* An index into `levels`, or -1 where missing. */
  GPtrArray *levels;    /* The distinct values, valid UTF-8. */

  guint *looks; /* Each level's place in the palette, or NULL to follow their order. */
  /* What the checks and the user's choices made of it. */
  KsExtent extent;       /* Zero for text, pixels and sparse columns. */
  GArray *missing_codes; /* The doubles that stand for a missing value, or NULL. */
  gboolean single;       /* Its `numbers` were stored in single precision. */
  gboolean categorical;  /* Its numbers name classes, however many there are. */
  gboolean constant;     /* Its numbers differ only by rounding. */
  gboolean kept;         /* The user named it as a feature, so no check takes it away. */
  KsColumnOrigin origin;
} KsColumn;

typedef struct {
  gsize width, height; /* 0 when rows are not images. */
  gboolean column_major;
  gboolean ink_is_high; /* High values are ink, as in digits, and not light, as in photographs. */
  float low, high;      /* The ends of the pixels' range. */
} KsImageShape;

/* An embedding that came with the data. */
typedef struct {
  char *name;
  KsDense *coordinates; /* A row for each of the file's. */
} KsStoredEmbedding;

typedef struct KsDataset {
  char *name;   /* The catalogue's title, or the file's name. */
  char *credit; /* May be NULL. */
  gsize rows;
  KsMatrix *matrix;   /* Word counts, pixels, or an array of floats. A table's has no columns. */
  GPtrArray *columns; /* KsColumn, in the file's order. Arrays and words have none. */
  GStrv words;        /* For documents: the word of each matrix column. */
  GStrv documents;    /* Each row's text as valid UTF-8, or NULL. */
  KsImageShape image;
  KsScale default_scale;
  KsValueKind values; /* As the format says, until the checks settle it. */
  /* The features are all of one kind, as genes are, so no check singles one out. */
  gboolean is_assay;
  GArray *stored_embeddings; /* KsStoredEmbedding, or NULL. */
  GPtrArray *notes;          /* KsNote: what was picked or mended in reading it. */
  gsize test_rows;           /* How many of the last rows came from a test file. */
  const char *label_reason;  /* Why the default label was picked, if that was a guess. */
  KsColumn *lent_label;   /* The default label, if it is a feature whenever it is not the label. */
  gboolean label_is_weak; /* It was guessed from its numbers, and gives way to any other label. */
  KsReading reading;
  gboolean has_header; /* Whether a file named the columns. */
  KsPacked line_gaps;  /* For a table, each row's line in the file less its index. */
  gsize ragged_rows;   /* How many of the last rows are lines of prose, held in their first cell. */
  guint8 *skipped;     /* Flags the rows that are not data, or is NULL. They keep their numbers. */
  gsize skipped_rows;
  guint8 *given_split; /* Flags the rows that the data itself holds out, or is NULL. */
  struct KsPictureFiles *picture_files; /* See checks/pictures.h. A shared block, or NULL. */
  /* Set once the user's columns are added: the data as loaded, which owns all else, and the
   * KsEdits. */
  struct KsDataset *loaded;
  gpointer edits;
} KsDataset;
KS_DEFINE_SHARED(KsDataset)

/* The data without the user's own columns. */
static inline const KsDataset *ks_dataset_get_loaded(const KsDataset *dataset) {
  return dataset->loaded ? dataset->loaded : dataset;
}

/* Whether each row has an image to show: its pixels, or a file that it names. */
static inline gboolean ks_dataset_has_pictures(const KsDataset *dataset) {
  return dataset->image.width || dataset->picture_files;
}

static inline gboolean ks_dataset_skips(const KsDataset *dataset, gsize row) {
  return dataset->skipped && dataset->skipped[row];
}

/* The rows that are data. */
static inline gsize ks_dataset_count_rows(const KsDataset *dataset) {
  return dataset->rows - dataset->skipped_rows;
}

/* Whether a cell is one value, which can label, colour or describe its row. */
static inline gboolean ks_column_is_simple(const KsColumn *column) {
  return column->role != KS_ROLE_TEXT && column->role != KS_ROLE_LISTS;
}

/* Where a row is in its file, as in "line 7". */
char *ks_dataset_locate(const KsDataset *dataset, gsize row);

/* A cell as it was read, which may be empty. */
char *ks_dataset_spell_cell(const KsDataset *dataset, const KsColumn *column, gsize row);

/* A cell as text for display, or NULL where it is missing. */
char *ks_dataset_format_cell(const KsDataset *dataset, const KsColumn *column, gsize row);

/* A cell as a class or an id, or NULL where it is missing. That is the text as typed, but a whole
 * number among others loses its decimal zeros, which programs add by themselves. */
char *ks_dataset_name_cell(const KsDataset *dataset, const KsColumn *column, gsize row);

/* A row's image as width × height row-major grey levels, 0 black to 255 white. */
void ks_dataset_read_image(const KsDataset *dataset, gsize row, guint8 *pixels);

/* A numeric column's value, or NaN where it is missing. */
double ks_dataset_get_number(const KsDataset *dataset, const KsColumn *column, gsize row);

/* The same for every row, and quicker: a float in the matrix is not rounded to its shortest form.
 */
void ks_dataset_read_numbers(const KsDataset *dataset, const KsColumn *column, double *numbers);

/* The first column with that role, or NULL. */
KsColumn *ks_dataset_find_role(const KsDataset *dataset, KsRole role);

/* The column of that name, in the same letter case if there is one, or NULL. */
KsColumn *ks_dataset_find_column(const KsDataset *dataset, const char *name);

/* The column that the user means by a name or a number from 1, or else a KS_ERROR_USAGE. */
KsColumn *ks_dataset_choose_column(const KsDataset *dataset, const char *wanted, GError **error);

/* The label unless another is chosen, or NULL. */
KsColumn *ks_dataset_get_default_label(const KsDataset *dataset);

/* The column that each of the matrix's columns belongs to, or NULL. Free the array with g_free().
 */
KsColumn **ks_dataset_list_owners(const KsDataset *dataset);

/* How many features are numbers. */
gsize ks_dataset_count_features(const KsDataset *dataset);

/* Whether the matrix holds words or an array, which belong to no column. */
gboolean ks_dataset_has_nameless_features(const KsDataset *dataset);
