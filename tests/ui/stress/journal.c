#include "tests/ui/stress/journal.h"

#include <execinfo.h>
#include <signal.h>
#include <stdio.h>

#define KEPT 40
#define WIDTH 160

static char title[WIDTH], notes[KEPT][WIDTH];
static guint count;

/* AddressSanitizer calls a function of this name before it reports. */
void print_journal(void) __asm__("__asan_on_error");

void print_journal(void) {
  fprintf(stderr, "%s\nThe last actions:\n", title);
  for (guint i = count - MIN(count, KEPT); i < count; i++)
    fprintf(stderr, "%6u %s\n", i + 1, notes[i % KEPT]);
}

static void on_death(int number) {
  print_journal();
  void *frames[KEPT];
  backtrace_symbols_fd(frames, backtrace(frames, KEPT), fileno(stderr));
  raise(number);
}

void ks_journal_start(const char *heading) {
  /* SIGTERM is how a time limit ends a hang. */
  static const int deaths[] = {
      SIGABRT,
      SIGTRAP,
      SIGTERM,
#ifndef __SANITIZE_ADDRESS__
      SIGSEGV,
#endif
  };
  struct sigaction action = {.sa_handler = on_death, .sa_flags = (int)SA_RESETHAND};
  for (gsize i = 0; i < G_N_ELEMENTS(deaths); i++)
    sigaction(deaths[i], &action, NULL);
  g_strlcpy(title, heading, WIDTH);
  count = 0;
}

void ks_journal_note(const char *format, ...) {
  char *note = notes[count++ % KEPT];
  va_list arguments;
  va_start(arguments, format);
  g_vsnprintf(note, WIDTH, format, arguments);
  va_end(arguments);
  if (g_test_verbose())
    g_test_message("%u %s", count, note);
}
