/* NumPy's zip archive of named arrays, and the sparse matrix that SciPy spreads over several. */
#include "datasets/readers/arrays/npy.h"
#include "datasets/readers/reader.h"

#include <math.h>
#include <string.h>

#define SUFFIX ".npy"
#define MAXIMUM_ARRAYS 1000
/* In a zip member's header. */
#define NAME_LENGTH_AT 26
#define NAME_AT 30

typedef enum { BY_ROWS, BY_COLUMNS, BY_COORDINATES } SparseFormat;

typedef struct {
  KsArrayFile file;
  GPtrArray *arrays;
  GPtrArray *pieces; /* The arrays that make up the sparse matrix. */
  SparseFormat format;
  const KsArray *values, *major, *minor; /* `major` has the starts, or else each entry's row. */
} Npz;

/* An array that is open for reading. */
typedef struct {
  const KsArrayFile *file;
  const KsArray *array;
  KsInput *input;
  KsNpyHeader header;
} Member;

static void clear_npz(Npz *npz) {
  g_clear_pointer(&npz->arrays, g_ptr_array_unref);
  g_clear_pointer(&npz->pieces, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Npz, clear_npz)

static void clear_member(Member *member) {
  g_clear_pointer(&member->input, ks_input_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Member, clear_member)

static gboolean open_member(const Npz *npz, const KsArray *array, Member *member, GError **error) {
  *member = (Member){&npz->file, array, .input = ks_input_reopen_archive(npz->file.input, error)};
  if (!member->input)
    return FALSE;
  const char *path = "";
  for (gsize k = 0; k <= array->position && path; k++)
    if (!ks_input_next_member(member->input, &path, error))
      return FALSE;
  KsArray again = *array;
  if ((path && !ks_input_advance(member->input, error)) ||
      !ks_npy_read_header(&npz->file, member->input, &again, &member->header, error))
    return FALSE;
  return again.kind == array->kind ||
         ks_array_fail(&npz->file, array, error, KS_ERROR_DATA, "changed while it was read");
}

static gboolean read_number(Member *member, double *number, GError **error) {
  return ks_npy_read_number(member->file, member->array, member->input, &member->header, number,
                            error);
}

static gboolean read_index(Member *member, gsize *index, GError **error) {
  double number = 0;
  if (!read_number(member, &number, error))
    return FALSE;
  if (!(number >= 0 && number < (double)G_MAXSIZE && number == rint(number)))
    return ks_array_fail(member->file, member->array, error, KS_ERROR_DATA,
                         "is damaged: it has an index that is negative or not whole");
  *index = (gsize)number;
  return TRUE;
}

static gboolean pour_sparse(const Npz *npz, KsArraySink *sink, GError **error) {
  g_auto(Member) values = {0};
  g_auto(Member) major = {0};
  g_auto(Member) minor = {0};
  if (!open_member(npz, npz->values, &values, error) ||
      !open_member(npz, npz->major, &major, error) || !open_member(npz, npz->minor, &minor, error))
    return FALSE;
  gboolean has_starts = npz->format != BY_COORDINATES;
  gsize count = ks_array_count(npz->values), lines = ks_array_count(npz->major), entry = 0;
  for (gsize line = 0; line < lines; line++) {
    gsize index = 0;
    if (!read_index(&major, &index, error))
      return FALSE;
    gsize end = has_starts ? index : entry + 1, outer = has_starts ? line - 1 : index;
    if (end < entry || end > count || (has_starts && line == 0 && end != 0))
      return ks_array_fail(&npz->file, npz->major, error, KS_ERROR_DATA,
                           "is damaged: it does not rise from 0 to the number of entries");
    for (; entry < end; entry++) {
      gsize inner = 0;
      double value = 0;
      gboolean turned = npz->format == BY_COLUMNS;
      if (!read_index(&minor, &inner, error) || !read_number(&values, &value, error) ||
          !ks_array_sink_add_entry(sink, turned ? inner : outer, turned ? outer : inner, value,
                                   error))
        return FALSE;
    }
  }
  return TRUE;
}

static gboolean load_array(const KsArray *array, KsArraySink *sink, gpointer data, GError **error) {
  const Npz *npz = data;
  if (array->kind == KS_ARRAY_SPARSE)
    return pour_sparse(npz, sink, error);
  g_auto(Member) member = {0};
  return open_member(npz, array, &member, error) &&
         ks_npy_pour(&npz->file, array, member.input, &member.header, sink, error);
}

static gboolean is_named(gconstpointer array, gconstpointer name) {
  return g_str_equal(((const KsArray *)array)->name, name);
}

static gboolean has_array(const Npz *npz, const char *name) {
  return g_ptr_array_find_with_equal_func(npz->arrays, name, is_named, NULL);
}

/* Moves an array to the pieces. Returns it if it is of that kind. */
static const KsArray *take_piece(Npz *npz, const char *name, KsArrayKind kind) {
  guint at = 0;
  if (!g_ptr_array_find_with_equal_func(npz->arrays, name, is_named, &at))
    return NULL;
  KsArray *array = g_ptr_array_steal_index(npz->arrays, at);
  g_ptr_array_add(npz->pieces, array);
  return array->kind == kind ? array : NULL;
}

static gboolean pieces_agree(const Npz *npz, const KsArray *matrix) {
  if (!npz->values || !npz->major || !npz->minor)
    return FALSE;
  gsize count = ks_array_count(npz->values);
  gsize lines =
      npz->format == BY_COORDINATES ? count : matrix->shape[npz->format == BY_COLUMNS] + 1;
  return ks_array_count(npz->minor) == count && ks_array_count(npz->major) == lines;
}

/* Puts one sparse array in the place of those that scipy.sparse.save_npz writes. */
static gboolean gather_sparse(Npz *npz, GError **error) {
  if (!has_array(npz, "format") || !has_array(npz, "shape") || !has_array(npz, "data") ||
      !(has_array(npz, "indptr") || has_array(npz, "row") || has_array(npz, "offsets") ||
        has_array(npz, "coords")))
    return TRUE;
  const KsArray *format = take_piece(npz, "format", KS_ARRAY_STRINGS);
  const KsArray *shape = take_piece(npz, "shape", KS_ARRAY_DENSE);
  npz->values = take_piece(npz, "data", KS_ARRAY_DENSE);
  KsArray *matrix = ks_arrays_add(npz->arrays, "data", KS_ARRAY_SPARSE);
  if (!format || !shape || !npz->values || ks_array_count(shape) != 2)
    return ks_array_fail(&npz->file, matrix, error, KS_ERROR_DATA,
                         "is sparse, but not a matrix of real numbers");
  g_auto(Member) format_member = {0};
  g_auto(Member) shape_member = {0};
  if (!open_member(npz, format, &format_member, error) ||
      !open_member(npz, shape, &shape_member, error) ||
      !read_index(&shape_member, &matrix->shape[0], error) ||
      !read_index(&shape_member, &matrix->shape[1], error))
    return FALSE;
  matrix->rank = 2;
  g_autofree char *name =
      ks_npy_read_string(&npz->file, format, format_member.input, &format_member.header, error);
  if (!name)
    return FALSE;
  if (!g_strv_contains((const char *const[]){"csr", "csc", "coo", NULL}, name))
    return ks_array_fail(&npz->file, matrix, error, KS_ERROR_DATA,
                         "is in the sparse format “%s”. Save it after .tocsr().", name);
  gboolean has_starts = !g_str_equal(name, "coo");
  npz->format = !has_starts ? BY_COORDINATES : g_str_equal(name, "csr") ? BY_ROWS : BY_COLUMNS;
  npz->major = take_piece(npz, has_starts ? "indptr" : "row", KS_ARRAY_DENSE);
  npz->minor = take_piece(npz, has_starts ? "indices" : "col", KS_ARRAY_DENSE);
  return pieces_agree(npz, matrix) ||
         ks_array_fail(&npz->file, matrix, error, KS_ERROR_DATA,
                       "is damaged: its indices do not match its shape and values");
}

static gboolean list_arrays(Npz *npz, const KsInput *input, GError **error) {
  npz->arrays = ks_arrays_new();
  npz->pieces = ks_arrays_new();
  npz->file = (KsArrayFile){input, npz->arrays, load_array, .data = npz};
  g_autoptr(KsInput) archive = ks_input_reopen_archive(input, error);
  const char *path = NULL;
  for (gsize position = 0; archive && ks_input_next_member(archive, &path, error); position++) {
    if (!path)
      return gather_sparse(npz, error);
    if (position == MAXIMUM_ARRAYS)
      return ks_data_fail(error, KS_ERROR_TOO_LARGE, "%s holds more than the limit of %d arrays",
                          input->name, MAXIMUM_ARRAYS);
    if (!g_str_has_suffix(path, SUFFIX) || g_str_has_prefix(path, "__MACOSX/"))
      continue;
    g_autofree char *name = g_strndup(path, strlen(path) - strlen(SUFFIX));
    KsArray *array = ks_arrays_add(npz->arrays, name, KS_ARRAY_DENSE);
    array->position = position;
    KsNpyHeader header;
    if (!ks_input_advance(archive, error) ||
        !ks_npy_read_header(&npz->file, archive, array, &header, error))
      return FALSE;
  }
  return FALSE;
}

static gboolean recognise_npz(const KsInput *input) {
  if (!ks_input_is_zip(input))
    return FALSE;
  const guint8 *bytes = (const guint8 *)input->block;
  gsize length = input->size < NAME_AT ? 0 : bytes[NAME_LENGTH_AT] | bytes[NAME_LENGTH_AT + 1] << 8;
  gsize end = NAME_AT + length;
  g_autofree char *name = g_ascii_strdown(input->name, -1);
  return g_str_has_suffix(name, ".npz") ||
         (length >= strlen(SUFFIX) && end <= input->size &&
          memcmp(bytes + end - strlen(SUFFIX), SUFFIX, strlen(SUFFIX)) == 0);
}

static KsDataset *read_npz(KsInput *input, const KsImport *import, GError **error) {
  g_auto(Npz) npz = {0};
  return list_arrays(&npz, input, error) ? ks_arrays_read(&npz.file, import, error) : NULL;
}

static GStrv list_npz_parts(KsInput *input, GError **error) {
  g_auto(Npz) npz = {0};
  return list_arrays(&npz, input, error) ? ks_arrays_list_parts(npz.arrays) : NULL;
}

const KsReader ks_reader_npz = {
    .name = "npz",
    .title = "NumPy archive",
    .choices = KS_CHOOSES_ARRAY | KS_CHOOSES_SAMPLES_IN,
    .knows_roles = TRUE,
    .recognises = recognise_npz,
    .read = read_npz,
    .list_parts = list_npz_parts,
};
