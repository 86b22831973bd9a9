/* Seeded random workspaces read back as they were written. */
#include "datasets/loading/load.h"
#include "datasets/options/option-list.h"
#include "engine/core/imported-coordinates.h"
#include "engine/core/random.h"
#include "engine/methods/registry.h"
#include "engine/scores/plane-motion.h"
#include "tests/app/cli.h"
#include "ui/study/workspace/workspace.h"

#include <locale.h>
#include <math.h>

#define VIEWS 200

static gboolean toss(KsRandom *random) {
  return ks_random_below(random, 2) == 1;
}

static double draw_between(KsRandom *random, double low, double high) {
  return low + (high - low) * ks_random_uniform(random);
}

static char *draw_name(KsRandom *random) {
  static const char *const pieces[] = {
      "iris",    "1",    "1.50", "1,5",     " ",    "\"",         "'",      "\\",
      "\\u0041", "\n",   "\t",   "\x01",    "\x1f", "\x7f",       "%s",     "<b>&",
      "null",    "true", "é",    "e\u0301", "数",   "\U0001F600", "\u2028", "\ufeff",
      "\uffff",  ":",    "=",    "#",       "~",    "[{",         "-"};
  GString *name = g_string_new(NULL);
  for (guint count = 1 + ks_random_below(random, 3); count > 0; count--)
    g_string_append(name, pieces[ks_random_below(random, G_N_ELEMENTS(pieces))]);
  return g_string_free(name, FALSE);
}

/* Makes a file beside the workspace, below it or above it. */
static char *draw_file(KsRandom *random) {
  static const char *const folders[] = {"", "work", "work/below", "other"};
  g_autofree char *name = draw_name(random);
  g_autofree char *folder = g_build_filename(
      g_get_home_dir(), folders[ks_random_below(random, G_N_ELEMENTS(folders))], NULL);
  char *path = g_build_filename(folder, name, NULL);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  g_assert_true(g_file_set_contents(path, "", 0, NULL));
  return path;
}

static char *draw_option(KsRandom *random, const KsOption *option) {
  switch (option->type) {
  case KS_OPTION_PATH:
    return draw_file(random);
  case KS_OPTION_CHOICE:
    return g_strdup(
        option->choices[ks_random_below(random, g_strv_length((GStrv)option->choices))]);
  case KS_OPTION_FLAG:
    return g_strdup("yes");
  case KS_OPTION_COUNT:
    return g_strdup_printf("%u", 1 + ks_random_below(random, G_MAXUINT32));
  case KS_OPTION_AXES:
    return toss(random) ? g_strdup("none") : g_strdup_printf("%u", 2 + ks_random_below(random, 99));
  case KS_OPTION_FRACTION:
    return g_strdup_printf("0.%015u", ks_random_below(random, G_MAXUINT32));
  case KS_OPTION_SEED:
    return g_strdup_printf("%" G_GUINT64_FORMAT, ks_random_bits(random));
  case KS_OPTION_ENCODING:
    return g_strdup(toss(random) ? "UTF-16" : "windows-1252");
  case KS_OPTION_IMAGE_SIZE:
    return g_strdup_printf("%ux7", 1 + ks_random_below(random, 99));
  case KS_OPTION_ROWS:
    return g_strdup_printf("3,7-%u", 7 + ks_random_below(random, 9999));
  default:
    return draw_name(random);
  }
}

static void draw_options(KsRandom *random, KsDataOptions *options) {
  options->source = toss(random) ? g_strdup("iris") : draw_file(random);
  for (const KsOption *option = ks_option_list(); option->name; option++) {
    if (toss(random))
      continue;
    if (option->type == KS_OPTION_LIST &&
        (option->choices || (option->may_be_empty && toss(random)))) {
      g_assert_true(
          ks_option_set(option, options, option->choices ? option->choices[1] : "", NULL));
      continue;
    }
    if (option->type == KS_OPTION_LIST) { /* The window picks names that may hold commas. */
      GStrv names = *(GStrv *)ks_option_locate(option, options) = g_new0(char *, 3);
      names[0] = draw_name(random);
      names[1] = toss(random) ? draw_name(random) : NULL;
      continue;
    }
    g_autofree char *text = draw_option(random, option);
    g_assert_true(ks_option_set(option, options, text, NULL));
  }
  if (options->test_file)
    options->holdout = 0;
}

static KsSpec draw_spec(KsRandom *random, const KsMethod *method) {
  KsSpec spec = ks_spec_new(method);
  for (const KsParameter *const *at = method->parameters; *at; at++) {
    KsRange range = (*at)->allowed;
    /* Values of every magnitude, with every digit. */
    double value = range.minimum + (MIN(range.maximum, 1e15) - range.minimum) *
                                       pow(ks_random_uniform(random), toss(random) ? 1 : 20);
    if ((*at)->type == KS_PARAMETER_CHOICE)
      value = ks_random_below(random, g_strv_length((GStrv)(*at)->choices));
    if (toss(random))
      ks_spec_set(&spec, (*at)->name, (*at)->type == KS_PARAMETER_REAL ? value : floor(value));
  }
  ks_spec_drop_defaults(&spec);
  return spec;
}

static KsPanelState draw_panel(KsRandom *random, const KsMethod *method, GStringChunk *strings) {
  KsPanelState panel = ks_panel_state_new(draw_spec(random, method), NULL);
  if (ks_random_below(random, 8) == 0) {
    g_autofree char *file = draw_file(random);
    panel =
        ks_panel_state_new(ks_spec_new(&ks_method_imported), g_string_chunk_insert(strings, file));
  }
  double angle = draw_between(random, -G_PI, G_PI), sign = toss(random) ? -1 : 1;
  panel.orientation =
      (KsOrientation){cos(angle), -sign * sin(angle), sin(angle), sign * cos(angle)};
  panel.plane.axes[0] = ks_random_below(random, 4);
  panel.plane.axes[1] = ks_random_below(random, 4);
  if (toss(random)) {
    KsPlane start = ks_plane_mix(&ks_first_plane, 3 + ks_random_below(random, 20));
    panel.plane = ks_tour_get_plane(&start, ks_random_uniform(random));
    panel.plane = toss(random) ? ks_plane_deepen(&panel.plane) : panel.plane;
  }
  g_autofree char *name = draw_name(random);
  panel.facets = toss(random) ? g_intern_string(name) : NULL;
  panel.title = toss(random) ? g_intern_string(name) : NULL;
  panel.viewport.zoom = draw_between(random, 1, 1000);
  panel.viewport.x = ks_random_normal(random);
  panel.viewport.y = ks_random_normal(random) * 1e-9;
  return panel;
}

static KsView *draw_view(KsRandom *random, const KsMethod *const **next) {
  KsView *view = ks_view_new();
  draw_options(random, &view->options);
  view->panel_count = 1 + ks_random_below(random, KS_MAXIMUM_PANELS);
  for (gsize i = 0; i < view->panel_count; i++) {
    view->panels[i] = draw_panel(random, **next, view->strings);
    *next = (*next)[1] ? *next + 1 : ks_methods();
  }
  view->active = ks_random_below(random, view->panel_count);
  view->maximised = toss(random) ? (gssize)view->active : -1;
  view->appearance.colour_by = ks_random_below(random, KS_COLOUR_BY_DISTORTION + 1);
  view->appearance.point_size = draw_between(random, 0.1, 10);
  view->appearance.opacity = draw_between(random, 0.01, 1);
  view->appearance.class_names = toss(random);
  view->appearance.thumbnails = toss(random);
  view->appearance.contours = toss(random);
  view->appearance.point_names = toss(random);
  g_autofree char *name = draw_name(random);
  if (toss(random)) {
    view->appearance.figure = (KsFigureStyle){89,
                                              60.5,
                                              600,
                                              6.5,
                                              toss(random),
                                              toss(random),
                                              toss(random),
                                              toss(random),
                                              12,
                                              KS_PALETTE_MUTED,
                                              .title = g_intern_string(name)};
    ks_figure_style_set_colour(&view->appearance.figure, name, ks_random_below(random, 1 << 24));
  }
  view->column = toss(random) ? draw_name(random) : NULL;
  view->selection = toss(random) ? draw_option(random, ks_option_find("rows")) : NULL;
  while (toss(random))
    g_ptr_array_add(view->hidden, draw_name(random));
  return view;
}

static void assert_same(KsView *read, const KsView *written) {
  g_assert_cmpuint(read->active, ==, written->active);
  g_assert_true(ks_data_options_equal(&read->options, &written->options));
  g_assert_true(ks_view_fits_alike(read, written));
  /* A turn is kept in degrees, which rounds it. */
  for (gsize i = 0; i < read->panel_count; i++) {
    KsOrientation a = read->panels[i].orientation, b = written->panels[i].orientation;
    g_assert_cmpfloat(fabs(a.xx - b.xx) + fabs(a.xy - b.xy) + fabs(a.yx - b.yx) + fabs(a.yy - b.yy),
                      <, 1e-14);
    read->panels[i].orientation = b;
  }
  g_assert_true(ks_view_looks_alike(read, written));
}

/* Each view is written in one locale and read in the other, or in the same. */
static void test_workspaces(void) {
  g_auto(KsOutput) made = ks_shell("mkdir work && localedef -i de_DE -f ISO-8859-1 ./comma", 0);
  g_setenv("LOCPATH", g_get_home_dir(), TRUE);
  g_assert_nonnull(setlocale(LC_NUMERIC, "comma"));
  g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
  g_autofree char *path = g_build_filename(g_get_home_dir(), "work", "a.kscope", NULL);
  g_autoptr(KsDataset) dataset =
      ks_dataset_load(&(KsDataOptions){.source = (char *)"iris"}, NULL, NULL);
  const KsMethod *const *next = ks_methods();
  for (guint seed = 0; seed < VIEWS; seed++) {
    KsRandom random = ks_random_new(seed, "view", 0);
    g_autoptr(KsView) view = draw_view(&random, &next);
    g_autoptr(GError) error = NULL;
    g_test_message("seed %u", seed);
    g_assert_nonnull(setlocale(LC_NUMERIC, seed & 1 ? "comma" : "C"));
    ks_workspace_write(view, dataset, path, &error);
    g_assert_no_error(error);
    g_assert_nonnull(setlocale(LC_NUMERIC, seed & 2 ? "comma" : "C"));
    g_autoptr(KsWorkspace) workspace = ks_workspace_read(path, NULL, &error);
    g_assert_no_error(error);
    assert_same(workspace->view, view);
  }
}

int main(int argc, char **argv) {
  g_setenv("G_FILENAME_ENCODING", "UTF-8", TRUE);
  ks_cli_test_init(&argc, &argv);
  g_test_add_func("/round-trip/workspaces", test_workspaces);
  return g_test_run();
}
