#include "datasets/readers/trial.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* A sound file is read many times faster, and in far less memory. */
#define LEAST_SECONDS 3
#define BYTES_A_SECOND 500000
#define LEAST_BYTES 512e6
#define BYTES_A_BYTE 2000
#define POLL_MICROSECONDS 2000

static GMutex lock;

void ks_hdf5_lock(void) {
  g_mutex_lock(&lock);
}

void ks_hdf5_unlock(void) {
  g_mutex_unlock(&lock);
}

static void confine(rlim_t seconds) {
  int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDERR_FILENO);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
}

static double measure_resident_bytes(const char *process) {
  g_autofree char *path = g_strdup_printf("/proc/%s/statm", process), *text = NULL;
  const char *second = g_file_get_contents(path, &text, NULL, NULL) ? strchr(text, ' ') : NULL;
  return second ? g_ascii_strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) : 0;
}

gboolean ks_input_try(const KsInput *input, const char *path, void (*rehearse)(const char *path),
                      const char *cause, GError **error) {
  GStatBuf file;
  goffset size = g_stat(path, &file) == 0 ? file.st_size : 0;
  double most_bytes = measure_resident_bytes("self") + LEAST_BYTES + BYTES_A_BYTE * (double)size;
  pid_t child = fork();
  if (child == 0) {
    confine(LEAST_SECONDS + size / BYTES_A_SECOND);
    rehearse(path);
    _exit(0);
  }
  if (child < 0)
    return ks_data_fail(error, KS_ERROR_DATA, "Cannot start a process to check %s: %s", input->name,
                        g_strerror(errno));
  g_autofree char *process = g_strdup_printf("%d", child);
  int status = 0;
  gboolean goes_on = TRUE;
  while (waitpid(child, &status, WNOHANG) == 0) {
    goes_on = goes_on && ks_progress_check(input->context, "Checking", -1, error);
    if (!goes_on || measure_resident_bytes(process) > most_bytes)
      kill(child, SIGKILL);
    g_usleep(POLL_MICROSECONDS);
  }
  return goes_on && (status == 0 ||
                     ks_data_fail(error, KS_ERROR_DATA, "%s is damaged: %s", input->name, cause));
}
