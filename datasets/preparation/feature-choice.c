#include "datasets/preparation/feature-choice.h"

#include "datasets/options/options.h"

char *ks_feature_choice_describe(KsFeatureChoice choice) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_autofree char *file = choice.file ? g_filename_display_basename(choice.file) : NULL;
  g_autofree char *scale =
      choice.scale ? g_strconcat("scale ", ks_scale_get_name(choice.scale), NULL) : NULL;
  const char *const parts[] = {file, choice.columns, scale};
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    if (parts[i])
      g_strv_builder_add(builder, parts[i]);
  g_auto(GStrv) present = g_strv_builder_end(builder);
  return g_strjoinv(" · ", present);
}
