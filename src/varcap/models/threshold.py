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
    missed = scores <= np.quantile(scores, MISS_RATE, method="inverted_cdf")
    residuals = missed - missed.mean()
    clustered = (np.bincount(gene, residuals) ** 2).sum() * clusters / (clusters - 1)
    independent = (residuals**2).sum() * size / (size - 1)
    design_effect = clustered / independent if clustered > independent else 1.0
    t_variants, t_genes = stats.t.ppf(CONFIDENCE, [size - 1, clusters - 1])
    return float(size / design_effect * (t_variants / t_genes) ** 2)
