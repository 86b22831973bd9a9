/* Include this once in a program that uses G_TEST_OPTION_ISOLATE_DIRS or puts images in an SVG.
 * Only the slow unwinder sees the frames that leaks.supp names for those. */
#pragma once

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>

const char *__asan_default_options(void) {
  return "fast_unwind_on_malloc=0:malloc_context_size=8";
}
#endif
