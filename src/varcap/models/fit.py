"""One fit: a classifier, its threshold, and its scores for the variants held out from it."""

import json
import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from varcap.datasets.splits import group_folds
from varcap.datasets.zygosity import published_rows
from varcap.features.catalogue import dropped_features
from varcap.models.bundle import PATHOGENIC_FILE, SUMMARY_FILE
from varcap.models.classifier import RECIPE, Classifier
from varcap.models.learner import Learner
from varcap.models.threshold import DISMISS_NOTHING, effective_size, safe_threshold
from varcap.reference.annotations import Annotations

log = logging.getLogger(__name__)


def fit_fold(
    variant_class: str,
    fold: str,
    model: Mapping[str, Any],
    threshold_folds: int,
    seed: int,
    threads: int,
    dataset: Path,
    stores: list[Path],
    fitted: Path,
    predictions: Path,
) -> None:
    """`fold` is the number of the fold to hold out, or "all" to train on every variant."""
    variants = pd.read_parquet(dataset)
    held_out = variants["fold"].astype(str) == fold
    train, test = variants[~held_out], variants[held_out & variants["tested"]]
    learner = Learner(variant_class, Annotations.load(stores), model, seed, threads)

    bounds = {
        "seen_genes": _bound(learner, train, "codon_group", threshold_folds),
        "unseen_genes": _bound(learner, train, "gene_group", threshold_folds),
    }
    threshold = min(bound["threshold"] for bound in bounds.values())
    if threshold == DISMISS_NOTHING:
        log.warning("too few pathogenic %s variants for a safe threshold", variant_class)

    classifier = learner.fit(train)
    classifier.save(fitted)
    np.save(fitted / PATHOGENIC_FILE, train.loc[train["pathogenic"], "snv"].to_numpy())
    features = classifier.booster.feature_name()
    summary = {
        "recipe": RECIPE,
        "model": model,
        "trained_on": {
            "pathogenic": int(train["pathogenic"].sum()),
            "benign": int((~train["pathogenic"]).sum()),
        },
        "threshold": threshold,
        "bounds": bounds,
        "stores": [store.name for store in stores],
        "features": features,
        "dropped_features": dropped_features(variant_class, features),
    }
    (fitted / SUMMARY_FILE).write_text(json.dumps(summary, indent=1) + "\n")

    scored = _test_scores(learner, classifier, test)
    scored["seen_gene"] = scored["gene_group"].isin(train["gene_group"])
    columns = ["protocol", "snv", "pathogenic", "fold", "seen_gene", "score"]
    scored[columns].assign(threshold=threshold).to_parquet(predictions, index=False)


def _bound(learner: Learner, train: pd.DataFrame, group: str, folds: int) -> dict[str, Any]:
    """The safe threshold for pathogenic training variants, each scored while its group is out."""
    fold_of = group_folds(train[group].to_numpy(), folds, learner.seed)
    scores = np.full(len(train), np.nan)
    for fold in range(folds):
        rest = train[fold_of != fold]
        wanted = (fold_of == fold) & train["pathogenic"]
        if group == "codon_group":
            wanted &= train["gene_group"].isin(rest["gene_group"])
        if wanted.any() and rest["pathogenic"].nunique() == 2:
            scores[wanted] = learner.score(learner.fit(rest), train[wanted])
        log.info("threshold by %s: fold %d of %d", group, fold + 1, folds)
    scored = ~np.isnan(scores)
    scores, genes = scores[scored], train["gene_group"].to_numpy()[scored]
    return {
        "threshold": safe_threshold(scores, genes),
        "pathogenic": len(scores),
        "effective_size": round(effective_size(scores, genes), 1),
    }


def _test_scores(learner: Learner, classifier: Classifier, test: pd.DataFrame) -> pd.DataFrame:
    heterozygous, biallelic = classifier.zygosity_scores(
        learner.annotations, learner.consequences(test), len(test), learner.threads
    )
    protocols = [test.assign(protocol="label_blind", score=heterozygous)]
    if learner.variant_class == "stopgain":
        rows = published_rows(test, str(learner.annotations.transcripts.assembly))
        scores = learner.score(classifier, rows, rows["homozygous"].to_numpy())
        protocols.append(rows.assign(protocol="published_zygosity", score=scores))
        protocols.append(test.assign(protocol="biallelic", score=biallelic))
    return pd.concat(protocols, ignore_index=True)
