/* A table that draws only the cells in view, so that it may have any number of rows and columns.
 * GtkColumnView makes widgets for every column of 200 rows. */
#pragma once

#include <gtk/gtk.h>

typedef enum { KS_PICK_ONE, KS_PICK_TOGGLE, KS_PICK_RANGE } KsPick;

/* Each is given the owner. Texts are freed by the view. */
typedef struct {
  char *(*get_heading)(gpointer owner, gsize column); /* An empty one does not sort. */
  char *(*get_text)(gpointer owner, gsize row, gsize column);
  /* Draws at the left of a cell, and returns how much of its width that took. */
  double (*draw)(gpointer owner, gsize row, gsize column, double width, double height, cairo_t *cr);
  gboolean (*is_selected)(gpointer owner, gsize row);
  /* A range runs from `from` to `row`. */
  void (*pick)(gpointer owner, gsize row, KsPick how, gsize from);
  void (*hover)(gpointer owner, gssize row); /* May be NULL. */
  void (*sort)(gpointer owner, gsize column, gboolean descending);
} KsGridSource;

typedef struct {
  int width;
  gboolean is_numeric;
} KsGridColumn;

#define KS_TYPE_GRID_VIEW (ks_grid_view_get_type())
G_DECLARE_FINAL_TYPE(KsGridView, ks_grid_view, KS, GRID_VIEW, GtkGrid)

/* The owner must be an ancestor of it. */
KsGridView *ks_grid_view_new(const KsGridSource *source, gpointer owner, const char *name);

/* It takes over `columns`, of KsGridColumn. `sorted` is the column whose heading has an arrow, or
 * -1. */
void ks_grid_view_show(KsGridView *self, gsize rows, int row_height, GArray *columns, gssize sorted,
                       gboolean descending);

/* Plain text that shows while there are no rows. */
void ks_grid_view_set_message(KsGridView *self, const char *message);

void ks_grid_view_scroll_to(KsGridView *self, gsize row);
void ks_grid_view_redraw(KsGridView *self);
