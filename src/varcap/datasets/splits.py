"""Folds that keep the variants of a codon, or of a gene, together."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from varcap.arrays import Array

NEVER_HELD_OUT = -1


def link_groups(variants: int, variant: Array, *memberships: Array) -> Array:
    """A group number for each variant, shared by any two that have a membership in common.

    A variant can lie in two codons or two genes, so groups are connected components.
    """
    nodes, targets = variants, []
    for members in memberships:
        distinct, inverse = np.unique(members, return_inverse=True)
        targets.append(nodes + inverse)
        nodes += len(distinct)
    edges = (np.tile(variant, len(memberships)), np.concatenate(targets))
    graph = coo_array((np.ones(len(edges[0])), edges), shape=(nodes, nodes))
    return connected_components(graph, directed=False)[1][:variants]


def group_folds(groups: Array, folds: int, seed: int) -> Array:
    return _shuffled_ranks(groups, seed) % folds


def assign_folds(variants: pd.DataFrame, split: Mapping[str, Any], seed: int) -> pd.DataFrame:
    """Add `fold`, the fit that holds a variant out, and `tested`, whether it is evaluated there."""
    if split["by"] == "files":
        tested = variants["in_test_file"]
        held_out = variants["codon_group"].isin(variants.loc[tested, "codon_group"])
        return variants.assign(fold=np.where(held_out, 0, NEVER_HELD_OUT), tested=tested)

    groups = variants["codon_group" if split["by"] == "codon" else "gene_group"].to_numpy()
    if split["by"] == "gene_folds":
        fold = group_folds(groups, split["folds"], seed)
    else:
        ranks = _shuffled_ranks(groups, seed)
        fold = np.where(ranks < split["test_share"] * len(np.unique(groups)), 0, NEVER_HELD_OUT)
    return variants.assign(fold=fold, tested=(fold != NEVER_HELD_OUT) & ~variants["in_train_file"])


def _shuffled_ranks(groups: Array, seed: int) -> Array:
    distinct, inverse = np.unique(groups, return_inverse=True)
    return np.random.default_rng(seed).permutation(len(distinct))[inverse]
