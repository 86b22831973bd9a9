/* Intervals, tables, printed figures and animations. */
#include "tests/app/cli.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>
#include <string.h>

#define WORKSPACE                                                                                  \
  "{\"version\": 2, \"view\": {\"data\": \"iris\", \"options\": {\"holdout\": \"0.2\"}, "          \
  "\"panels\": [{\"method\": \"pca:dims=4\", \"title\": \"R&D <50%_\\u0001>\", \"plane\": "        \
  "[[0, 3, 4, 0], [0, 0, 0, 1]]}, {\"method\": \"lda\", \"facets\": \"species\"}], \"figure\": "   \
  "{\"width\": 127, \"height\": 80, \"dpi\": 200, \"letters\": true, \"ticks\": true, "            \
  "\"heading\": false, \"repeats\": 3, \"colours\": {\"setosa\": \"#ff0000\"}}}}"

static JsonObject *get_result(JsonObject *report, guint index) {
  return json_array_get_object_element(json_object_get_array_member(report, "results"), index);
}

static GdkPixbufLoader *load(const char *type, const char *bytes, gsize size) {
  GdkPixbufLoader *loader = gdk_pixbuf_loader_new_with_type(type, NULL);
  g_assert_true(gdk_pixbuf_loader_write(loader, (const guchar *)bytes, size, NULL) &&
                gdk_pixbuf_loader_close(loader, NULL));
  return loader;
}

static void test_handout(void) {
  g_auto(KsOutput) output = ks_cli("handout 1 -o a.pdf", 0);
  g_autofree char *pdf = ks_scratch_read("a.pdf", NULL);
  g_assert_true(g_str_has_prefix(pdf, "%PDF"));
  ks_cli_refuses("handout 10 -o a.pdf", 2, "from 1 to 9");
}

static void test_repeats_are_the_next_seeds(void) {
  g_autoptr(JsonObject) report =
      ks_cli_json("compare wine --method pca:dims=1 --method lda --repeats 4 --seed 7 --json", 0);
  double sum = 0, squares = 0;
  for (int seed = 7; seed < 11; seed++) {
    g_autofree char *line =
        g_strdup_printf("compare wine --method pca:dims=1 --holdout 0.2 --seed %d --json", seed);
    g_autoptr(JsonObject) single = ks_cli_json(line, 0);
    double error = json_object_get_double_member(get_result(single, 0), "holdout_error");
    sum += error;
    squares += error * error;
  }
  JsonObject *result = get_result(report, 0);
  g_assert_cmpfloat_with_epsilon(json_object_get_double_member(result, "holdout_error_mean"),
                                 sum / 4, 1e-9);
  double half = 3.182446 * sqrt((squares - sum * sum / 4) / 3 * (1.0 / 4 + 36.0 / 142));
  g_assert_cmpfloat_with_epsilon(
      json_array_get_double_element(json_object_get_array_member(result, "holdout_error_interval"),
                                    1),
      sum / 4 + half, 1e-6);
  g_assert_cmpstr(json_object_get_string_member(get_result(report, 1), "standing"), ==, "best");
  ks_cli_refuses("compare iris --repeats 1", 2, "--repeats");
  ks_cli_refuses("compare iris --repeats 3 --label none", 1, "need labels");
  ks_cli_refuses("compare iris --table t.docx", 2, ".csv, .md or .tex");
}

static void test_workspace_remakes_the_figure(void) {
  ks_scratch_write("a.kscope", WORKSPACE);
  g_auto(KsOutput) output =
      ks_shell("$CLI compare a.kscope --figure a.svg --table a.tex && $CLI compare a.kscope "
               "--figure a.png --table a.md && xmllint --noout a.svg",
               0);
  g_autofree char *svg = ks_scratch_read("a.svg", NULL), *latex = ks_scratch_read("a.tex", NULL),
                  *markdown = ks_scratch_read("a.md", NULL);
  const char *const parts[] = {"width=\"360pt\"", ">R&amp;D &lt;50%_ &gt;</text>",
                               ">b</text>",       ">versicolor</text>",
                               "over 3 splits",   "rgb(100%"};
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    ks_assert_contains(svg, parts[i]);
  g_assert_null(strstr(svg, ">Iris"));
  ks_assert_contains(latex, "\nR\\&D $<$50\\%\\_ $>$ & 4 & ");
  ks_assert_contains(markdown, "| R\\&D \\<50%\\_ \\> | 4 |");
  gsize size = 0;
  g_autofree char *png = ks_scratch_read("a.png", &size);
  g_autoptr(GdkPixbufLoader) loader = load("png", png, size);
  GdkPixbuf *image = gdk_pixbuf_loader_get_pixbuf(loader);
  g_assert_cmpint(gdk_pixbuf_get_width(image), ==, 1000);
  g_assert_cmpint(gdk_pixbuf_get_height(image), ==, 630);
  g_assert_cmpstr(gdk_pixbuf_get_option(image, "x-dpi"), ==, "200");
}

static void test_plane_is_exported(void) {
  ks_scratch_write("a.kscope", WORKSPACE);
  g_auto(KsOutput) all = ks_cli("embed a.kscope", 0);
  g_auto(KsOutput) flat = ks_cli("embed a.kscope --plane", 0);
  g_auto(GStrv) axes = g_strsplit_set(strchr(all.out, '\n'), ",\n", 9),
                place = g_strsplit_set(strchr(flat.out, '\n'), ",\n", 7);
  g_assert_cmpfloat_with_epsilon(
      g_ascii_strtod(place[4], NULL),
      0.6 * g_ascii_strtod(axes[5], NULL) + 0.8 * g_ascii_strtod(axes[6], NULL), 1e-6);
  g_assert_cmpstr(place[5], ==, axes[7]);
  g_auto(KsOutput) features =
      ks_cli("embed iris --method features --scale none --rows 1,51,101", 0);
  g_assert_true(g_regex_match_simple(
      "\n1,setosa,train,5\\.(1|09)\\d*,3\\.5,1\\.(4|39)\\d*,0\\.2\\d*\n", features.out, 0, 0));
}

static void test_many_points_are_an_image(void) {
  g_auto(KsOutput) output = ks_cli("compare rings --sample 8000 --method pca --figure a.svg", 0);
  g_autofree char *svg = ks_scratch_read("a.svg", NULL);
  ks_assert_contains(svg, "<image");
  ks_assert_contains(svg, "of variance</text>");
}

static void test_tune(void) {
  g_autoptr(JsonObject) report = ks_cli_json("tune rings --method kspca --sample 150 --json", 0);
  double least = 1, at_best = 1;
  for (guint i = 0; i < json_array_get_length(json_object_get_array_member(report, "results"));
       i++) {
    JsonObject *result = get_result(report, i);
    least = fmin(least, json_object_get_double_member(result, "validation_error"));
    if (json_object_get_double_member(result, "value") ==
        json_object_get_double_member(report, "best"))
      at_best = json_object_get_double_member(result, "validation_error");
  }
  g_assert_cmpfloat_with_epsilon(at_best, least, 1e-9);
  g_assert_cmpfloat(json_object_get_double_member(get_result(report, 0), "standard_error"), >, 0);
  ks_cli_refuses("tune iris --method pca", 2, "no main slider");
}

static void test_animations(void) {
  g_auto(KsOutput) output =
      ks_shell("$CLI animate iris --method pca:dims=3 --tour -o a.gif && $CLI animate iris "
               "--method kpca --vary bandwidth=1:1 -o b.webm && "
               "$CLI animate iris --sample 30 --method ukdr --steps -o c.gif",
               0);
  gsize size = 0;
  g_autofree char *gif = ks_scratch_read("a.gif", &size), *webm = ks_scratch_read("b.webm", NULL);
  g_autoptr(GdkPixbufLoader) loader = load("gif", gif, size);
  /* gdk-pixbuf 2.44 deprecates animations, and has nothing in their place. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  GdkPixbufAnimation *movie = gdk_pixbuf_loader_get_animation(loader);
  g_assert_cmpint(gdk_pixbuf_animation_get_width(movie), ==, 800);
  g_assert_false(gdk_pixbuf_animation_is_static_image(movie));
  G_GNUC_END_IGNORE_DEPRECATIONS
  g_assert_cmpmem(webm, 4, "\x1a\x45\xdf\xa3", 4);
  ks_cli_refuses("animate iris --method pca --tour -o a.gif", 2, "more than two axes");
  ks_cli_refuses("animate iris --method pca --steps -o a.gif", 2, "no steps");
  ks_cli_refuses("animate iris --method kpca --vary width=1:2 -o a.gif", 2, "it has");
  ks_cli_refuses("animate iris --method pca --tour -o a.mp4", 2, ".gif or .webm");
}

int main(int argc, char **argv) {
  ks_cli_test_init(&argc, &argv);
  g_test_add_func("/paper/repeats", test_repeats_are_the_next_seeds);
  g_test_add_func("/paper/workspace", test_workspace_remakes_the_figure);
  g_test_add_func("/paper/plane", test_plane_is_exported);
  g_test_add_func("/paper/many-points", test_many_points_are_an_image);
  g_test_add_func("/paper/handout", test_handout);
  g_test_add_func("/paper/tune", test_tune);
  g_test_add_func("/paper/animations", test_animations);
  return g_test_run();
}
