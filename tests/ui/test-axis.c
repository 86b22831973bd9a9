/* Where a chart's ticks fall, and how numbers are written. */
#include "ui/plot/axis.h"

#include <math.h>

static void assert_labels(KsAxis axis, KsRange data, int wanted, const char *expected) {
  KsTicks ticks = ks_ticks_fit(axis, data, wanted);
  g_autoptr(GString) labels = g_string_new(NULL);
  for (gsize i = 0; i < ticks.count; i++) {
    g_autofree char *label = ks_ticks_format(&ticks, i);
    g_string_append_printf(labels, "%s%s", i ? " " : "", label);
  }
  g_assert_cmpstr(labels->str, ==, expected);
}

static void test_linear(void) {
  assert_labels((KsAxis){0}, (KsRange){-0.3, 0.3}, 3, "−0.2 0 0.2");
  assert_labels((KsAxis){0}, (KsRange){0.900011, 0.900033}, 3, "0.90002 0.90003");
  assert_labels((KsAxis){0}, (KsRange){0, 4e-5}, 3, "0 2×10⁻⁵ 4×10⁻⁵");
  assert_labels((KsAxis){.percent = TRUE}, (KsRange){0, 0.3}, 4, "0% 10% 20% 30%");
  assert_labels((KsAxis){.whole = TRUE}, (KsRange){0, 2}, 9, "0 1 2");
}

static void test_logarithmic(void) {
  KsAxis axis = {.logarithmic = TRUE};
  assert_labels(axis, (KsRange){1e-4, 1}, 5, "10⁻⁴ 10⁻³ 10⁻² 10⁻¹ 1");
  assert_labels(axis, (KsRange){10, 1000}, 3, "10 100 1,000");
  assert_labels(axis, (KsRange){10, 100}, 4, "10 20 50 100");
  assert_labels(axis, (KsRange){60, 90}, 4, "60 70 80 90");
}

/* Whatever the range, there are enough ticks to read the scale from. */
static void test_always_readable(void) {
  for (int shape = 0; shape < 2 * 40 * 40; shape++) {
    int start = shape / 2 % 40, length = shape / 80;
    double least = pow(1.7, start - 20);
    KsTicks ticks = ks_ticks_fit((KsAxis){.logarithmic = shape % 2},
                                 (KsRange){least, least * (1 + pow(1.7, length - 12))}, 2);
    g_assert_cmpuint(ticks.count, >=, 2);
    g_assert_cmpuint(ticks.count, <=, 8);
  }
}

static void test_rounded(void) {
  static const struct {
    double value;
    const char *text;
  } cases[] = {{0, "0"},        {-0.98149, "−0.981"},      {12345, "12,300"},  {0.0009999, "0.001"},
               {999999, "10⁶"}, {-1.111e-5, "−1.11×10⁻⁵"}, {2e100, "2×10¹⁰⁰"}, {NAN, "undefined"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = ks_rounded_format(cases[i].value, 3);
    g_assert_cmpstr(text, ==, cases[i].text);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/axis/linear", test_linear);
  g_test_add_func("/axis/logarithmic", test_logarithmic);
  g_test_add_func("/axis/always-readable", test_always_readable);
  g_test_add_func("/axis/rounded", test_rounded);
  return g_test_run();
}
