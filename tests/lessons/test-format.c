#include "tests/lessons/claims.h"

static void test_bundled(void) {
  g_auto(GStrv) names = ks_lesson_list_bundled();
  g_assert_cmpstr(names[0], ==, "01-variance");
  g_autoptr(KsClaims) claims = ks_claims_open(names[0], 1);
  g_assert_true(ks_claims_fit(claims, 1)->finished);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lesson/bundled", test_bundled);
  return g_test_run();
}
