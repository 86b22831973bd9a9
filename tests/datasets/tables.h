/* Tables for the tests of the checks, and what comes of them in one line. */
#pragma once

#include "tests/datasets/fixtures.h"

/* The text of one cell, which the caller frees. */
typedef char *(*KsCellFunc)(int row);

/* 60 rows with the header "a,b,c,kind": three columns of noise with two decimals, and the classes
 * ash, elm and oak in turn, 20 rows each. A column called `name` comes first if that is given. */
GString *ks_test_table(const char *name, KsCellFunc cell);

/* A number of that table. */
double ks_test_table_number(int row, int column);

/* Sets options from words such as "label=kind keep=n". */
void ks_test_set_options(KsDataOptions *options, const char *words);

KsPrepared *ks_test_prepare_with(const char *text, const char *options);

/* Asserts the rows, features and classes, as in "60: a b c: ash elm oak", and that a note matches
 * the glob pattern unless that is NULL. */
void ks_test_assert_reads(const char *text, const char *options, const char *expected,
                          const char *note);
