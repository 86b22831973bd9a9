/* Downloads from a loopback server that gives canned answers. */
#include "datasets/catalogue/catalogue.h"
#include "datasets/catalogue/sources.h"
#include "tests/datasets/fixtures.h"

#include <string.h>

#define HEAD "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 3\r\n\r\n"
#define BUSY(status, after)                                                                        \
  "HTTP/1.1 " status " Busy\r\nConnection: close\r\nRetry-After: " after                           \
  "\r\nContent-Length: 0\r\n\r\n"
#define SUM_OF_ABC "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"

typedef struct {
  const char *name;
  const char *answers[5]; /* One a connection. */
  const char *cause;      /* A pattern for the error, or NULL for success. */
  gboolean stalls, cancels, is_usps;
  int waits; /* The seconds that it must take at least. */
} Case;

static const Case cases[] = {
    {"plain", .answers = {HEAD "abc"}},
    {"redirect", .answers = {"HTTP/1.1 302 Found\r\nConnection: close\r\nLocation: "
                             "/moved\r\nContent-Length: 0\r\n\r\n",
                             HEAD "abc"}},
    {"not-found", {"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"}, .cause = "404"},
    {"busy", {BUSY("429", "2"), BUSY("503", "0"), HEAD "abc"}, .waits = 2},
    {"busy-by-date", .answers = {BUSY("503", "Sun, 06 Nov 1994 08:49:37 GMT"), HEAD "abc"}},
    {"busy-unsaid", {BUSY("500", "soon"), HEAD "abc"}, .waits = 1},
    {"busy-for-good",
     {BUSY("502", "0"), BUSY("502", "0"), BUSY("502", "0"), BUSY("429", "0")},
     .cause = "429 Too Many"},
    {"busy-for-long", {BUSY("429", "3600")}, .cause = "429"},
    {"cancel-waiting", {BUSY("429", "50")}, .cancels = TRUE},
    {"truncated", {HEAD "ab"}, .cause = "after 2 of 3 bytes"},
    {"hung-up", {""}, .cause = "terminated"},
    {"stall", {HEAD "a"}, "timed out", .stalls = TRUE},
    {"cancel", {HEAD "a"}, .stalls = TRUE, .cancels = TRUE},
    {"wrong-sum", {HEAD "abd"}, .cause = "SHA-256"},
    {"wrong-shape", {HEAD "abc"}, "not the USPS digits", .is_usps = TRUE},
    {"too-long", {"HTTP/1.1 200 OK\r\n\r\nabcdefghi"}, .cause = "more than"},
};

typedef struct {
  const Case *test;
  GSocketListener *listener;
  GAsyncQueue *finished;
} Server;

static gpointer serve(gpointer data) {
  const Server *server = data;
  for (const char *const *answer = server->test->answers; *answer; answer++) {
    g_autoptr(GSocket) socket = g_socket_listener_accept_socket(server->listener, NULL, NULL, NULL);
    char request[4096];
    g_socket_receive(socket, request, sizeof request, NULL, NULL);
    g_socket_send(socket, *answer, strlen(*answer), NULL, NULL);
    if (server->test->stalls)
      g_async_queue_pop(server->finished);
  }
  return NULL;
}

static char *listen_on_loopback(GSocketListener *listener) {
  g_autoptr(GSocketAddress) any_port = g_inet_socket_address_new_from_string("127.0.0.1", 0);
  g_autoptr(GSocketAddress) bound = NULL;
  g_assert_true(g_socket_listener_add_address(listener, any_port, G_SOCKET_TYPE_STREAM,
                                              G_SOCKET_PROTOCOL_TCP, NULL, &bound, NULL));
  return g_strdup_printf("http://127.0.0.1:%u/file",
                         g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
}

static void cancel_once_under_way(gpointer context, const char *activity, double fraction) {
  if (fraction > 0 || g_str_has_prefix(activity, "Waiting"))
    ks_context_cancel(context);
}

static void assert_stored(const KsRemoteFile *file) {
  /* The server is gone, so this comes from the cache. */
  g_autofree char *path = ks_remote_file_get(file, NULL, NULL);
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_assert_cmpstr(text, ==, "abc");
}

static void test_download(gconstpointer data) {
  const Case *test = data;
  g_autoptr(GSocketListener) listener = g_socket_listener_new();
  g_autoptr(GAsyncQueue) finished = g_async_queue_new();
  g_autofree char *address = listen_on_loopback(listener);
  Server server = {test, listener, finished};
  GThread *thread = g_thread_new("server", serve, &server);

  KsRemoteFile file = {"file.gz", address, 8, SUM_OF_ABC,
                       test->is_usps ? ks_usps_test_file.verify : NULL};
  g_autoptr(KsContext) context = ks_context_new(NULL);
  context->host.report = test->cancels ? cancel_once_under_way : NULL;
  context->host_data = context;
  g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "kernelscope", NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(GTimer) timer = g_timer_new();
  gboolean done = ks_remote_file_download(&file, folder, test->stalls ? 1 : 60, context, &error);
  g_assert_cmpfloat(g_timer_elapsed(timer, NULL), >=, test->waits);
  g_async_queue_push(finished, &server);
  g_thread_join(thread);
  g_socket_listener_close(listener);

  if (test->cancels) {
    g_assert_error(error, KS_ERROR, KS_ERROR_CANCELLED);
  } else if (test->cause) {
    g_assert_error(error, KS_ERROR, KS_ERROR_DATA);
    g_autofree char *pattern = g_strdup_printf("*file.gz*%s*%s*%s", test->cause, address, folder);
    g_assert_true(g_pattern_match_simple(pattern, error->message));
  } else {
    g_assert_no_error(error);
    assert_stored(&file);
  }
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  int files = 0;
  while (listing && g_dir_read_name(listing))
    files++;
  g_assert_cmpint(files, ==, done);
}

static void test_damaged_copies(void) {
  ks_test_write("zip.test.gz", "6 -1 -1\n");
  ks_test_write("20news-bydate.tar.gz", "<html>Sign in</html>");
  g_setenv("KERNELSCOPE_DATA", g_get_user_data_dir(), TRUE);
  ks_test_assert_refused(&(KsDataOptions){.source = (char *)"usps-500"}, KS_ERROR_DATA,
                         "*zip.test.gz, line 1:*");
  ks_test_assert_refused(&(KsDataOptions){.source = (char *)"newsgroups-5"}, KS_ERROR_DATA,
                         "*20news-bydate.tar.gz is damaged*");
  g_assert_false(ks_catalogue_is_available(ks_catalogue_find("usps-9298")));
}

int main(int argc, char **argv) {
  g_setenv("GIO_USE_PROXY_RESOLVER", "dummy", TRUE); /* Straight to the loopback server. */
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/download/damaged-copies", test_damaged_copies);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/download/", cases[i].name, NULL);
    g_test_add_data_func(path, &cases[i], test_download);
  }
  return g_test_run();
}
