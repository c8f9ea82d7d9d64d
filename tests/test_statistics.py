import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from varcap.evaluation.metrics import dismissed_at_95, hsr_auc
from varcap.models.threshold import DISMISS_NOTHING, safe_threshold


def labelled(pathogenic, benign):
    return np.repeat([True, False], [len(pathogenic), len(benign)]), np.append(pathogenic, benign)


@pytest.mark.parametrize(
    ("pathogenic", "benign", "area", "dismissed"),
    [
        ([2, 3], [0, 1], 1, 1),
        ([0, 1], [2, 3], 0, 0),
        ([1] * 20, [1] * 20, 0.025, 0),
        # The last twentieth of the pathogenic variants lies above a quarter of the benign ones.
        ([9] * 19 + [2], [1, 3, 4, 5], 0.25, 1),
        # The last tenth ties with half of them: specificity falls from 0.75 to 0.5 in the strip.
        ([9] * 9 + [2], [1, 2], 0.625, 0.5),
    ],
)
def test_metrics_by_arithmetic(pathogenic, benign, area, dismissed):
    assert hsr_auc(*labelled(pathogenic, benign)) == pytest.approx(area)
    assert dismissed_at_95(*labelled(pathogenic, benign)) == pytest.approx(dismissed)


def test_hsr_auc_is_a_partial_auc_with_the_classes_swapped():
    rng = np.random.default_rng(0)
    pathogenic, scores = labelled(rng.normal(2, 1, 333).round(1), rng.normal(0, 1, 777).round(1))
    standardised = roc_auc_score(~pathogenic, -scores, max_fpr=0.05)  # McClish's scale.
    assert hsr_auc(pathogenic, scores) == pytest.approx(0.025 + 0.975 * (2 * standardised - 1))


@pytest.mark.parametrize("size", [0, 1, 58, 59, 92, 93, 500])
def test_the_threshold_is_the_binomial_tolerance_limit_when_genes_do_not_repeat(size):
    scores = np.arange(1.0, size + 1)
    ranks = [rank for rank in range(1, size) if stats.binom.cdf(rank - 1, size, 0.05) <= 0.05]
    assert safe_threshold(scores, np.arange(size)) == max(ranks, default=DISMISS_NOTHING)


def test_one_gene_gives_no_threshold():
    assert safe_threshold(np.linspace(0.1, 1, 5000), np.zeros(5000)) == DISMISS_NOTHING


@pytest.mark.parametrize(("genes", "gene_share"), [(300, 0), (300, 0.5), (1000, 0.8), (80, 0.5)])
def test_the_threshold_keeps_95_percent_nineteen_times_in_twenty(genes, gene_share):
    rng = np.random.default_rng(0)
    trials, held, held_ignoring_genes = 1000, 0, 0
    for _ in range(trials):
        gene = np.repeat(np.arange(genes), rng.geometric(0.1, genes))
        latent = rng.normal(0, gene_share**0.5, genes)[gene]
        # Uniform scores, so a threshold is its own true miss rate.
        scores = stats.norm.cdf(rng.normal(latent, (1 - gene_share) ** 0.5))
        held += safe_threshold(scores, gene) <= 0.05
        held_ignoring_genes += safe_threshold(scores, np.arange(len(scores))) <= 0.05
    assert held >= stats.binom.ppf(0.01, trials, 0.95)
    assert not gene_share or held_ignoring_genes < 0.9 * trials
