/* Cell Ranger's three files among the members of a folder or archive. */
#pragma once

#include "datasets/readers/folders/members.h"
#include "datasets/table/dataset.h"

/* The three members of the only matrix, or of the filtered one beside the raw; or else NULL. */
GPtrArray *ks_members_find_tenx(const GPtrArray *members);

KsDataset *ks_members_read_tenx(const KsInput *input, const GPtrArray *three,
                                const KsImport *import, GError **error);
