#include "datasets/readers/arrays/mat-trial.h"

#include "datasets/readers/arrays/mat-variables.h"

#include <errno.h>
#include <fcntl.h>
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
/* The arrays that structs hold are read too, up to this size. Larger ones are plain numbers. */
#define MOST_TRIED_ELEMENTS 1000000

/* NOLINTNEXTLINE(misc-no-recursion): running out of stack is one of the faults sought. */
static void read_all(mat_t *mat, matvar_t *variable) {
  if (variable->class_type != MAT_C_STRUCT) {
    if (variable->class_type <= MAT_C_SPARSE ||
        ks_mat_count_elements(variable) <= MOST_TRIED_ELEMENTS)
      Mat_VarReadDataAll(mat, variable);
    return;
  }
  for (guint i = 0; ks_mat_count_elements(variable) == 1 && variable->data &&
                    i < Mat_VarGetNumberOfFields(variable);
       i++) {
    matvar_t *field = Mat_VarGetStructFieldByIndex(variable, i, 0);
    if (field)
      read_all(mat, field);
  }
}

/* Only matio runs here: another thread may have held one of GLib's locks at the fork. */
G_GNUC_NORETURN static void rehearse(const char *path, rlim_t seconds) {
  int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDERR_FILENO);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
  mat_t *mat = Mat_Open(path, MAT_ACC_RDONLY);
  matvar_t *variable = NULL;
  for (int i = 0; mat && i <= KS_MAT_MAXIMUM_VARIABLES && (variable = Mat_VarReadNextInfo(mat));
       i++) {
    read_all(mat, variable);
    Mat_VarFree(variable);
  }
  if (mat)
    Mat_Close(mat);
  _exit(0);
}

static double measure_resident_bytes(const char *process) {
  g_autofree char *path = g_strdup_printf("/proc/%s/statm", process), *text = NULL;
  const char *second = g_file_get_contents(path, &text, NULL, NULL) ? strchr(text, ' ') : NULL;
  return second ? g_ascii_strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) : 0;
}

gboolean ks_mat_try(const KsInput *input, const char *path, goffset size, GError **error) {
  double most_bytes = measure_resident_bytes("self") + LEAST_BYTES + BYTES_A_BYTE * (double)size;
  pid_t child = fork();
  if (child == 0)
    rehearse(path, LEAST_SECONDS + size / BYTES_A_SECOND);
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
  return goes_on &&
         (status == 0 ||
          ks_data_fail(error, KS_ERROR_DATA, "%s is damaged: its structs or cells cannot be read",
                       input->name));
}
