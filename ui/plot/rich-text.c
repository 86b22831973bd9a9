#include "ui/plot/rich-text.h"

#include <string.h>

#define DEEPEST 8

/* A space after each is dropped, as in LaTeX. */
static const char *const commands[][2] = {
    {"alpha", "α"},       {"beta", "β"},        {"gamma", "γ"},    {"delta", "δ"},
    {"epsilon", "ε"},     {"lambda", "λ"},      {"mu", "μ"},       {"sigma", "σ"},
    {"phi", "φ"},         {"sum", "Σ"},         {"infty", "∞"},    {"le", " ≤ "},
    {"ge", " ≥ "},        {"approx", " ≈ "},    {"propto", " ∝ "}, {"times", " × "},
    {"cdot", "·"},        {"top", "T"},         {"exp", "exp"},    {"log", "log\u2009"},
    {"max", "max\u2009"}, {"min", "min\u2009"}, {"|", "‖"},        {",", "\u2009"},
    {"quad", "\u2003"},
};

typedef struct {
  const char *at, *end;
  GString *markup;
  /* What closes each open group, and whether that group is in braces. */
  const char *closers[DEEPEST];
  gboolean braced[DEEPEST];
  int depth, upright;
} Formula;

static const char close_upright[] = "", close_numerator[] = "\u200a/\u200a";

static void append_escaped(GString *markup, const char *text, gssize length) {
  g_autofree char *escaped = g_markup_escape_text(text, length);
  g_string_append(markup, escaped);
}

static gboolean open_group(Formula *formula, const char *opener, const char *closer) {
  if (formula->depth == DEEPEST)
    return FALSE;
  g_string_append(formula->markup, opener);
  formula->braced[formula->depth] = *formula->at == '{';
  formula->at += *formula->at == '{';
  formula->closers[formula->depth++] = closer;
  formula->upright += closer == close_upright;
  return TRUE;
}

/* Ends the groups that were waiting for one item, after one in braces if `brace`. */
static gboolean close_groups(Formula *formula, gboolean brace) {
  if (brace && (!formula->depth || !formula->braced[formula->depth - 1]))
    return FALSE;
  for (; formula->depth && (brace || !formula->braced[formula->depth - 1]); brace = FALSE) {
    const char *closer = formula->closers[--formula->depth];
    g_string_append(formula->markup, closer);
    formula->upright -= closer == close_upright;
    if (closer == close_numerator)
      return open_group(formula, "", "\u2009");
  }
  return TRUE;
}

static gboolean read_command(Formula *formula) {
  const char *start = formula->at;
  while (formula->at < formula->end && g_ascii_isalpha(*formula->at))
    formula->at++;
  formula->at += formula->at == start && start < formula->end;
  g_autofree char *name = g_strndup(start, formula->at - start);
  if (g_str_equal(name, "mathrm"))
    return open_group(formula, "", close_upright);
  if (g_str_equal(name, "frac"))
    return open_group(formula, "", close_numerator);
  if (g_str_equal(name, "sqrt"))
    return open_group(formula, "√<span overline='single'>", "</span>");
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(name, commands[i][0])) {
      g_string_append(formula->markup, commands[i][1]);
      return close_groups(formula, FALSE);
    }
  return FALSE;
}

static gboolean read_item(Formula *formula) {
  const char *start = formula->at;
  formula->at = g_utf8_next_char(start);
  if (*start == ' ' && !formula->upright)
    return TRUE;
  if (*start == '\\')
    return read_command(formula);
  if (*start == '^' || *start == '_')
    return open_group(formula, *start == '^' ? "<sup>" : "<sub>",
                      *start == '^' ? "</sup>" : "</sub>");
  if (*start == '}' || *start == '{')
    return *start == '}' && close_groups(formula, TRUE);
  gboolean is_variable = g_unichar_isalpha(g_utf8_get_char(start)) && !formula->upright;
  gboolean is_spaced =
      strchr("=+->", *start) &&
      g_unichar_type(g_utf8_get_char(g_utf8_prev_char(start))) != G_UNICODE_OPEN_PUNCTUATION &&
      start[-1] != '$';
  g_string_append(formula->markup, is_variable ? "<i>" : is_spaced ? "\u2009" : "");
  append_escaped(formula->markup, *start == '-' ? "−" : start,
                 *start == '-' ? -1 : formula->at - start);
  g_string_append(formula->markup, is_variable ? "</i>" : is_spaced ? "\u2009" : "");
  return close_groups(formula, FALSE);
}

static gboolean append_formula(GString *markup, const char *start, const char *end,
                               gboolean apart) {
  g_autoptr(GString) inner = g_string_new(NULL);
  Formula formula = {start, end, inner, .depth = 0};
  while (formula.at < end)
    if (!read_item(&formula))
      return FALSE;
  if (formula.depth == 0)
    g_string_append_printf(markup,
                           apart ? "\n<span font_family='serif' line_height='1.5'>\u2003%s</span>\n"
                                 : "<span font_family='serif' allow_breaks='false'>%s</span>",
                           inner->str);
  return formula.depth == 0;
}

char *ks_marker_to_markup(KsMarker marker) {
  static const char *const glyphs[KS_SHAPE_COUNT] = {"●", "▲", "■", "◆", "▼", "★", "✚"};
  return g_strdup_printf("<span foreground='#%06x'>%s</span>", marker.colour,
                         glyphs[marker.shape % KS_SHAPE_COUNT]);
}

/* The name keeps the text's colour, for a pale class would be hard to read. */
static void append_class(GString *markup, const char *name, const KsColouring *classes,
                         gboolean dark) {
  for (gsize group = 0;
       classes && classes->kind == KS_LABELS_CLASS && group + 1 < classes->group_count; group++)
    if (g_str_equal(classes->names[group], name)) {
      g_autofree char *marker = ks_marker_to_markup(ks_colouring_get_marker(classes, group, dark));
      g_string_append_printf(markup, "%s\u2060", marker);
    }
  append_escaped(markup, name, -1);
}

char *ks_rich_text_to_markup(const char *text, const KsColouring *classes, gboolean dark) {
  g_autoptr(GRegex) forms = g_regex_new(" ?\\$\\$([^$]+)\\$\\$ "
                                        "?|\\$([^$\\s](?:[^$]*[^$\\s])?)\\$(?!\\d)|(?<![\\w*])\\*(["
                                        "^*\\s](?:[^*]*[^*\\s])?)\\*(?![\\w*])|\\[\\[([^]]+)]]",
                                        0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  GString *markup = g_string_new(NULL);
  int done = 0;
  for (g_regex_match(forms, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    int form = g_match_info_get_match_count(match) - 1, start = 0, end = 0, from = 0, to = 0;
    g_match_info_fetch_pos(match, 0, &start, &end);
    g_match_info_fetch_pos(match, form, &from, &to);
    append_escaped(markup, text + done, start - done);
    g_autofree char *inner = g_match_info_fetch(match, form),
                    *emphasised = g_markup_printf_escaped("<b>%s</b>", inner);
    if (form == 4)
      append_class(markup, inner, classes, dark);
    else if (form == 3)
      g_string_append(markup, emphasised);
    else if (!append_formula(markup, text + from, text + to, form == 1))
      append_escaped(markup, text + start, end - start);
    done = end;
  }
  append_escaped(markup, text + done, -1);
  return g_string_free(markup, FALSE);
}

char *ks_objective_define_symbols(const char *objective) {
  /* What to look for, and what it means. */
  static const char *const symbols[][2] = {
      {"X", "X holds the rows"},
      {"Z", "Z holds the points"},
      {"zᵢ", "zᵢ is row i’s point"},
      {"Uᵀ", "U holds the axes"},
      {"B", "B holds the weights"},
      {"HK", "K is the rows’ kernel"},
      {"HL", "L is the labels’ kernel"},
      {"L^",
       "L is the labels’ kernel, u and v are directions among rows and features, and c limits v"},
      {"H", "H subtracts means"},
      {"C(Z)", "C(Z) is the points’ kernel"},
      {"h(X)", "h(X) is the feature map"},
      {"Wᵢⱼ", "Wᵢⱼ weighs the link from i to j"},
      {"DZ", "D sums each row’s links"},
      {"dᵢⱼ", "dᵢⱼ is a distance in the data, and ν a penalty"},
      {"KL(", "P and Q are the chances of being neighbours in the data and the plot, and KL their "
              "divergence"},
      {"w log", "w and q are a pair’s closeness in the data and the plot, and a and b shape q"},
      {"= I", "I is the identity"},
      {"tr(", "tr sums a diagonal"},
  };
  GString *text = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(symbols); i++)
    if (strstr(objective, symbols[i][0]))
      g_string_append_printf(text, "%s%s", text->len ? "; " : "Here ", symbols[i][1]);
  return g_string_free(g_string_append(text, text->len ? "." : ""), FALSE);
}
