"""The result tables. The `data` column of each says whether it is real or simulated."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from varcap.evaluation.metrics import ranking_metrics
from varcap.evaluation.predictions import method_scores, read_predictions
from varcap.models.bundle import SUMMARY_FILE, read_json
from varcap.models.classifier import RECIPE
from varcap.reference.transcripts import Transcripts

METRIC_COLUMNS = [
    *("variant_class", "method", "subset", "n_pathogenic", "n_benign"),
    *("auroc", "auprc", "hsr_auc", "dismissed_at_95"),
    *("sensitivity_at_threshold", "dismissed_at_threshold"),
]


def write_tables(
    classes: Sequence[str],
    transcripts: Path,
    predictions: list[Path],
    fits: list[Path],
    funnels: list[Path],
    metrics: Path,
    features: Path,
    thresholds: Path,
    labels: Path,
) -> None:
    summaries = {
        name: read_json(fit / SUMMARY_FILE) for name, fit in zip(classes, fits, strict=True)
    }
    measured = [row for table in predictions for row in metric_rows(read_predictions(table))]
    counts = pd.concat(map(pd.read_parquet, funnels))
    tables = {
        metrics: pd.DataFrame(measured, columns=METRIC_COLUMNS).round(4),
        features: pd.DataFrame(_feature_rows(summaries)),
        thresholds: pd.DataFrame(_threshold_rows(summaries)),
        labels: counts[["variant_class", "source", "outcome", "alleles"]],
    }
    origin = Transcripts.load(transcripts).origin
    for path, table in tables.items():
        table.assign(data=origin).to_csv(path, sep="\t", index=False, na_rep="NA")


def metric_rows(predictions: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """Within a subset every method is measured on the same rows, or not at all."""
    for subset, rows in _subsets(predictions):
        pathogenic = rows["pathogenic"].to_numpy()
        if pathogenic.all() or not pathogenic.any():
            continue
        for method, scores in method_scores(rows).dropna(axis="columns").items():
            measured = {
                "variant_class": rows["variant_class"].iloc[0],
                "method": method,
                "subset": subset,
                "n_pathogenic": pathogenic.sum(),
                "n_benign": (~pathogenic).sum(),
                **ranking_metrics(pathogenic, scores.to_numpy()),
            }
            if method == RECIPE:
                dismissed = scores < rows["threshold"]
                measured["sensitivity_at_threshold"] = 1 - dismissed[pathogenic].mean()
                measured["dismissed_at_threshold"] = dismissed[~pathogenic].mean()
            yield measured


def _subsets(predictions: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    blind = predictions[predictions["protocol"] == "label_blind"]
    yield "all", blind
    scored = method_scores(blind).notna()
    partial = scored.columns[~scored.all()]
    for peer in partial:
        yield f"scored_by_{peer}", blind[scored[peer]]
    if len(partial) > 1:
        yield "common_rows", blind[scored.all(axis="columns")]
    yield "seen_genes", blind[blind["seen_gene"]]
    yield "unseen_genes", blind[~blind["seen_gene"]]
    if "disease_gene" in blind:
        yield "disease_genes", blind[blind["disease_gene"]]
    yield from predictions.drop(blind.index).groupby("protocol")


def _feature_rows(summaries: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for variant_class, summary in summaries.items():
        row = {"variant_class": variant_class, "method": summary["recipe"]}
        for feature, key in summary["dropped_features"].items():
            reason = f"the config has no {key}"
            yield row | {"feature": feature, "status": "dropped", "reason": reason}
        for feature in summary["features"]:
            yield row | {"feature": feature, "status": "used", "reason": None}


def _threshold_rows(summaries: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for variant_class, summary in summaries.items():
        row = {"variant_class": variant_class, "method": summary["recipe"]}
        for genes, bound in summary["bounds"].items():
            shipped = bound["threshold"] == summary["threshold"]
            yield row | {"held_out": genes, **bound, "shipped": shipped}
