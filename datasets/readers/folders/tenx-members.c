#include "datasets/readers/folders/tenx-members.h"

#include "datasets/readers/cells/tenx-folder.h"

#define MAXIMUM_FILE_MIB 2048
#define MOST_MATRICES 100

static KsMember *find_companion(const GPtrArray *members, const KsMember *matrix, KsTenxFile file) {
  g_auto(GStrv) paths = ks_tenx_name_companions(matrix->path, file);
  for (guint i = 0; paths && i < members->len; i++)
    if (g_strv_contains((const char *const *)paths, ((KsMember *)members->pdata[i])->path))
      return members->pdata[i];
  return NULL;
}

GPtrArray *ks_members_find_tenx(const GPtrArray *members) {
  KsMember *found[2][KS_TENX_FILES] = {{NULL, NULL, NULL}, {NULL, NULL, NULL}};
  guint counts[2] = {0, 0};
  for (guint i = 0, tried = 0; i < members->len && tried < MOST_MATRICES; i++) {
    KsMember *matrix = members->pdata[i];
    tried += strstr(matrix->path, "matrix.mtx") != NULL;
    KsMember *three[] = {matrix, find_companion(members, matrix, KS_TENX_BARCODES),
                         find_companion(members, matrix, KS_TENX_FEATURES)};
    gboolean is_filtered = strstr(matrix->path, "filtered") != NULL;
    if (three[1] && three[2]) {
      memcpy(found[is_filtered], three, sizeof three);
      counts[is_filtered]++;
    }
  }
  gboolean has_filtered = counts[1] > 0;
  GPtrArray *three = counts[has_filtered] == 1 ? g_ptr_array_new() : NULL;
  for (int file = 0; three && file < KS_TENX_FILES; file++)
    g_ptr_array_add(three, found[has_filtered][file]);
  return three;
}

typedef struct {
  KsContext *context;
  KsInput *inputs[KS_TENX_FILES];
} Opening;

static gboolean open_bytes(gsize index, const char *name, GBytes *bytes, gpointer data,
                           GError **error) {
  Opening *opening = data;
  return (opening->inputs[index] = ks_input_open_bytes(name, bytes, opening->context, error)) !=
         NULL;
}

KsDataset *ks_members_read_tenx(const KsInput *input, const GPtrArray *three,
                                const KsImport *import, GError **error) {
  Opening opening = {.context = input->context};
  gboolean is_open = input->is_folder ||
                     ks_members_read(input, three, MAXIMUM_FILE_MIB, open_bytes, &opening, error);
  for (int file = 0; is_open && input->is_folder && file < KS_TENX_FILES; file++)
    is_open = (opening.inputs[file] = ks_input_open(((KsMember *)three->pdata[file])->location,
                                                    input->context, error)) != NULL;
  KsDataset *dataset =
      is_open ? ks_tenx_read_files(opening.inputs, input->name, import, error) : NULL;
  for (int file = 0; file < KS_TENX_FILES; file++)
    g_clear_pointer(&opening.inputs[file], ks_input_free);
  const KsMember *matrix = three->pdata[KS_TENX_MATRIX];
  if (dataset && matrix->depth > 0)
    ks_notes_add(dataset->notes, "Read “%s”, with its barcodes and features.", matrix->path);
  return dataset;
}
