/* What the rest of the program takes for granted of a parser's result. Each aborts otherwise. */
#pragma once

#include "datasets/preparation/prepare.h"

/* It is there, and is UTF-8. */
void ks_assert_text(const char *text);

/* The same for each of a list, which may be NULL. */
void ks_assert_texts(char *const *texts);

/* Its parts agree in size, its indices are in range, and every cell can be shown. */
void ks_assert_dataset(const KsDataset *dataset);

/* The same, and every feature is finite. */
void ks_assert_prepared(const KsPrepared *prepared);
