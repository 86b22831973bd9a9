#include "datasets/checks/mail.h"

#include "datasets/table/build.h"
#include "datasets/table/words.h"

#define NAME_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_."

static const KsNoteKind kind = {"mail", NULL, "skip-checks", "keep every header", TRUE};

static gboolean is_header(const char *line, const char *name) {
  return g_ascii_strncasecmp(line, name, strlen(name)) == 0;
}

static const char *find_next_line(const char *line) {
  line += strcspn(line, "\n");
  return line + (*line == '\n');
}

char *ks_mail_keep_subject_and_body(const char *text) {
  g_autofree char *subject = g_strdup("");
  const char *line = g_str_has_prefix(text, "From ") ? find_next_line(text) : text;
  guint headers = 0, known = 0;
  for (; *line && *line != '\n' && *line != '\r'; line = find_next_line(line)) {
    gsize name = strspn(line, NAME_LETTERS);
    headers += name > 0 && line[name] == ':';
    if (headers == 0 && !g_ascii_isspace(*line))
      return NULL;
    known += is_header(line, "Subject:") || is_header(line, "From:") ||
             is_header(line, "Newsgroups:") || is_header(line, "Message-ID:") ||
             is_header(line, "Received:");
    if (is_header(line, "Subject:")) {
      g_free(subject);
      subject = g_strndup(line + name + 1, strcspn(line + name + 1, "\n"));
    }
  }
  if (known < 2)
    return NULL;
  g_autofree char *body = g_strstrip(g_strdup(line));
  return g_strconcat(g_strstrip(subject), "\n\n", body, NULL);
}

gboolean ks_check_mail(KsDataset *dataset, KsContext *context, GError **error) {
  gsize mails = 0;
  for (gsize row = 0; dataset->documents && row < dataset->rows; row++) {
    char *kept = ks_mail_keep_subject_and_body(dataset->documents[row]);
    if (!kept)
      continue;
    g_free(dataset->documents[row]);
    dataset->documents[row] = kept;
    mails++;
  }
  if (mails == 0)
    return TRUE;
  ks_notes_report(dataset->notes, &kind, NULL, kind.name,
                  "%zu of the documents %s mail. Only the subject and the body count, since other "
                  "headers may give the class away.",
                  mails, mails == 1 ? "is" : "are");
  ks_dataset_clear_matrix(dataset);
  return ks_dataset_count_words(dataset, context, error);
}
