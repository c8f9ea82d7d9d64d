"""One class's held-out scores, beside its peers' for the same variants."""

from pathlib import Path

import numpy as np
import pandas as pd

from varcap.arrays import among, max_by, run_starts
from varcap.coordinates import describe
from varcap.models.classifier import RECIPE
from varcap.reference.consequences import CLASSES, call_consequences
from varcap.reference.genes import Inheritance
from varcap.reference.scores import Scores
from varcap.reference.transcripts import Transcripts

_PEER_PREFIX = "peer:"


def gather_predictions(
    variant_class: str,
    folds: list[Path],
    transcripts: Path,
    peers: Path,
    table: Path,
    inheritance: Path | None = None,
) -> None:
    reference = Transcripts.load(transcripts)
    rows = pd.concat(map(pd.read_parquet, folds)).sort_values(["protocol", "snv", "pathogenic"])
    snvs = rows.pop("snv").to_numpy()
    changes = call_consequences(reference, snvs).only(CLASSES[variant_class])
    gene = reference.gene_name[changes.gene[run_starts(changes.variant)]]
    rows = pd.DataFrame(describe(snvs)).assign(gene=gene).join(rows.reset_index(drop=True))
    if inheritance:
        modes = Inheritance.load(inheritance)
        listed = (modes.recessive | modes.dominant)[changes.gene]
        rows["disease_gene"] = among(changes.variant[listed], len(rows))
    for folder in sorted(peers.glob("[0-9]*")):
        scores = Scores.load(folder)
        oriented = scores.signs * scores.lookup(changes)
        for name, values in zip(scores.names, oriented.T, strict=True):
            rows[_PEER_PREFIX + name] = max_by(changes.variant, values, len(rows)).astype("float32")
    rows.assign(variant_class=variant_class, data=reference.origin).to_csv(
        table, sep="\t", index=False, na_rep="NA", compression={"method": "gzip", "mtime": 0}
    )


def read_predictions(table: Path) -> pd.DataFrame:
    return pd.read_csv(table, sep="\t", dtype={"chrom": str}, float_precision="round_trip")


def method_scores(rows: pd.DataFrame) -> pd.DataFrame:
    """A column for each method, ours first. In every one, higher is more damaging."""
    peers = rows.loc[:, np.char.startswith(rows.columns.to_numpy(dtype=str), _PEER_PREFIX)]
    peers = peers.rename(columns=lambda name: name.removeprefix(_PEER_PREFIX))
    return pd.concat([rows["score"].rename(RECIPE), peers], axis="columns")
