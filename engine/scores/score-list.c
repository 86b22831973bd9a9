#include "engine/scores/score-list.h"

static const KsScoreName names[KS_SCORE_COUNT] = {
    {"knn_error", "error", "Training Error",
     "The share of training rows whose nearest other training row has another class. Lower is "
     "better, but a method that saw the labels can simply memorise them.",
     1},
    {"holdout_error", "held out", "Held-Out Error",
     "The share of held-out rows whose nearest training row has another class. The method never "
     "saw their labels, so this is the error to believe.",
     1},
    {"trustworthiness", "trust", "Trust",
     "Trustworthiness: whether each row’s 10 nearest neighbours in the embedding are also close "
     "in the data. 1 is best, and a random layout gets about 0.5.",
     -1},
    {"continuity", "continuity", "Continuity",
     "Whether each row’s 10 nearest neighbours in the data stay close in the embedding. 1 is "
     "best, and a random layout gets about 0.5.",
     -1},
    {"shepard", "Shepard", "Shepard",
     "The rank correlation between distances in the data and in the embedding. At 1 their order "
     "is kept, so the gaps between clusters mean something.",
     -1},
    {"hsic", "HSIC", "HSIC",
     "How much the training rows’ places and their labels depend on each other, by a Gaussian "
     "kernel as wide as the median distance. Near 0 they are independent.",
     -1},
    {"seconds", "seconds", "Time",
     "The time spent computing this fit. Work that an earlier fit left ready, such as finding "
     "neighbours, is not counted again.",
     1},
};

static const KsScoreName numeric_names[] = {
    {"knn_rmse", "RMS error", "Training RMSE",
     "The root-mean-square gap between a training row’s target and the mean of its ten nearest "
     "other training rows. Lower is better, but a method that saw the targets can simply memorise "
     "them.",
     1},
    {"holdout_rmse", "held out", "Held-Out RMSE",
     "The root-mean-square gap between a held-out row’s target and the mean of its ten nearest "
     "training rows: the error to believe. R² is the share of their variance that this predicts.",
     1},
};

const KsScoreName *ks_score_get_name(KsScore score, KsLabelKind kind) {
  if (kind == KS_LABELS_NUMBER && (gsize)score < G_N_ELEMENTS(numeric_names))
    return &numeric_names[score];
  return names + score;
}

double ks_score_get_value(KsScore score, const KsScores *scores, double seconds) {
  const double values[KS_SCORE_COUNT] = {scores->errors.training,
                                         scores->errors.held_out,
                                         scores->trustworthiness,
                                         scores->continuity,
                                         scores->shepard,
                                         scores->hsic,
                                         seconds};
  return values[score];
}

char *ks_score_format(KsScore score, KsLabelKind kind, double value) {
  if (score > KS_SCORE_HELD_OUT)
    return g_strdup_printf(score == KS_SCORE_HSIC ? "%.4f" : "%.3f", value);
  if (kind != KS_LABELS_NUMBER)
    return g_strdup_printf("%.1f%%", 100 * value);
  /* Trailing zeros stay, so that two errors side by side look equally precise. */
  return g_strdup_printf(value >= 99.95 && value < 1e7 ? "%.0f" : "%#.3g", value);
}
