"""The highest score that keeps 95% of pathogenic variants, with 95% confidence."""

import numpy as np
from scipy import stats

from varcap.arrays import Array

MISS_RATE = 0.05
CONFIDENCE = 0.95
DISMISS_NOTHING = 0.0  # A variant is dismissed if its score is below the threshold.


def safe_threshold(scores: Array, genes: Array) -> float:
    """From held-out pathogenic variants: a Clopper-Pearson bound at their effective number."""
    effective = effective_size(scores, genes)
    if not effective:
        return DISMISS_NOTHING
    misses = np.arange(int(MISS_RATE * len(scores)) + 1) * effective / len(scores)
    is_safe = stats.beta.ppf(CONFIDENCE, misses + 1, effective - misses) <= MISS_RATE
    return float(np.sort(scores)[is_safe.sum() - 1]) if is_safe.any() else DISMISS_NOTHING


def effective_size(scores: Array, genes: Array) -> float:
    """How many independent variants these are worth, given that misses cluster by gene.

    Korn and Graubard's adjustment: the design effect, then the degrees of freedom.
    """
    _, gene = np.unique(genes, return_inverse=True)
    size, clusters = len(scores), gene.max(initial=-1) + 1
    if clusters < 2:
        return 0.0
    # A sample that lacks the worst genes shows both too few misses and too little clustering.
    # The lowest tenth shows clustering more steadily, and restores the 95% in simulations.
    design_effect = max(_design_effect(scores, gene, rate) for rate in (MISS_RATE, 2 * MISS_RATE))
    t_variants, t_genes = stats.t.ppf(CONFIDENCE, [size - 1, clusters - 1])
    return float(size / design_effect * (t_variants / t_genes) ** 2)


def _design_effect(scores: Array, gene: Array, rate: float) -> float:
    """How much clustering inflates the variance of the share among the lowest scores."""
    is_low = scores <= np.quantile(scores, rate, method="inverted_cdf")
    residuals = is_low - is_low.mean()
    clustered, independent = (
        len(sums) * sums.var(ddof=1) for sums in (np.bincount(gene, residuals), residuals)
    )
    return clustered / independent if clustered > independent else 1.0
