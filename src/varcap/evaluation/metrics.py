"""Measures of a ranking in which a higher score means pathogenic."""

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score, roc_curve

from varcap.arrays import Array

HIGH_SENSITIVITY = 0.95


def ranking_metrics(pathogenic: Array, scores: Array) -> dict[str, float]:
    return {
        "auroc": roc_auc_score(pathogenic, scores),
        "auprc": average_precision_score(pathogenic, scores),
        "hsr_auc": hsr_auc(pathogenic, scores),
        "dismissed_at_95": dismissed_at_95(pathogenic, scores),
    }


def hsr_auc(pathogenic: Array, scores: Array) -> float:
    """The area under the ROC curve above 95% sensitivity, as a share of that strip."""
    kept_benign, sensitivity, _ = roc_curve(pathogenic, scores)
    above = np.searchsorted(sensitivity, HIGH_SENSITIVITY, side="right")
    around = slice(above - 1, above + 1)
    crossing = np.interp(HIGH_SENSITIVITY, sensitivity[around], kept_benign[around])
    area = np.trapezoid(
        1 - np.append(crossing, kept_benign[above:]),
        np.append(HIGH_SENSITIVITY, sensitivity[above:]),
    )
    return float(area / (1 - HIGH_SENSITIVITY))


def dismissed_at_95(pathogenic: Array, scores: Array) -> float:
    """The share of benign variants below the highest score that keeps 95% of pathogenic ones."""
    kept_benign, sensitivity, _ = roc_curve(pathogenic, scores, drop_intermediate=False)
    return float(1 - kept_benign[np.searchsorted(sensitivity, HIGH_SENSITIVITY)])
