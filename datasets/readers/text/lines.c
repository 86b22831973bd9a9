#include "datasets/readers/text/lines.h"

#include "datasets/readers/decoder.h"
#include "datasets/table/text.h"

#include <float.h>
#include <math.h>
#include <string.h>

KsLines ks_lines_peek(const KsInput *input) {
  return (KsLines){input, .offset = ks_input_get_mark_size(input), .text = g_string_new(NULL)};
}

KsLines ks_lines_open(KsInput *input) {
  KsLines lines = ks_lines_peek(input);
  lines.source = input;
  return lines;
}

void ks_lines_clear(KsLines *lines) {
  g_string_free(lines->text, TRUE);
}

gboolean ks_lines_fail(const KsLines *lines, GError **error, KsError code, const char *format,
                       ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return ks_data_fail(error, code, "%s, line %zu: %s", lines->input->name, lines->number, cause);
}

gboolean ks_lines_parse_number(const KsLines *lines, const char *text, const char *noun,
                               const char *name, double *number, GError **error) {
  if (g_str_equal(text, "?"))
    *number = NAN;
  else if (!ks_number_parse(text, number))
    return ks_lines_fail(lines, error, KS_ERROR_DATA, "“%.80s” in %s “%.80s” is not a number", text,
                         noun, name);
  if (fabs(*number) > FLT_MAX)
    return ks_lines_fail(lines, error, KS_ERROR_DATA,
                         "“%.80s” in %s “%.80s” is infinite or too large", text, noun, name);
  return TRUE;
}

/* Reads up to LF, CR or CRLF, any of which may straddle two blocks. */
static gboolean read_line(KsLines *lines, gboolean *is_last, GError **error) {
  const KsInput *input = lines->input;
  g_string_truncate(lines->text, 0);
  lines->number++;
  for (;;) {
    if (lines->offset == input->size) {
      *is_last = !lines->source || input->size == 0;
      if (*is_last)
        return TRUE;
      lines->offset = 0;
      if (!ks_input_advance(lines->source, error))
        return FALSE;
      continue;
    }
    if (lines->after_return && input->block[lines->offset] == '\n')
      lines->offset++;
    lines->after_return = FALSE;
    const char *start = input->block + lines->offset;
    gsize size = strcspn(start, "\r\n");
    if (lines->text->len + size > KS_MAXIMUM_LINE_SIZE)
      return ks_lines_fail(lines, error, KS_ERROR_TOO_LARGE, "a line may be at most %zu MiB long",
                           KS_MAXIMUM_LINE_SIZE >> 20);
    g_string_append_len(lines->text, start, (gssize)size);
    lines->offset += size;
    if (lines->offset == input->size)
      continue;
    if (!start[size])
      return ks_text_fail_encoding(input->name, lines->number, "UTF-8", error);
    lines->after_return = start[size] == '\r';
    lines->offset++;
    return TRUE;
  }
}

gboolean ks_lines_next(KsLines *lines, char comment, char **line, GError **error) {
  for (gboolean is_last = FALSE; !is_last;) {
    if (!read_line(lines, &is_last, error))
      return FALSE;
    *line = g_strchomp(lines->text->str + strspn(lines->text->str, KS_BLANKS));
    /* A peek only tells the format, so that the error comes from the right reader. */
    if (**line && **line != comment)
      return !lines->source ||
             ks_text_check_utf8(lines->input->name, lines->number, *line, strlen(*line), error);
  }
  *line = NULL;
  return TRUE;
}
