/* Names that say what sets each cluster apart. */
#pragma once

#include "datasets/preparation/prepare.h"

/* Its number from 1, then its top words or features if those have names: "2: space, orbit, nasa".
 */
GStrv ks_clusters_name(const KsPrepared *prepared, const KsLabels *clusters);
