"""The hidden causes from which every simulated file is drawn, and the gene tables."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import expit

from varcap.arrays import Array
from varcap.features.substitution import substitution_matrix
from varcap.reference.consequences import Consequences, Effect
from varcap.reference.transcripts import Transcripts

_DOMAIN_CODONS = 25


@dataclass(frozen=True)
class Truth:
    """Each gene's main isoform is among the first transcripts, and holds all its coding sites."""

    transcripts: Transcripts
    mode: Array  # By gene: AD, AR, or "" for no disease.
    selection: Array  # By gene: the share of damaging alleles that never reach the population.
    importance: Array  # By codon of the main isoforms, from 0 to 1.

    @classmethod
    def draw(cls, rng: np.random.Generator, transcripts: Transcripts) -> Self:
        genes = len(transcripts.gene_id)
        mode = rng.choice(["AD", "AR", ""], genes, p=[0.2, 0.3, 0.5])
        selection = expit(np.where(mode == "AD", 2.5, 0) + rng.normal(0, 1, genes))
        main = np.arange(genes)
        codons = (transcripts.cds_end(main) - transcripts.cds_start(main)) // 3
        size = codons.sum()
        domains = rng.normal(0, 1, size // _DOMAIN_CODONS + 1).repeat(_DOMAIN_CODONS)[:size]
        by_gene = (selection - 0.5)[transcripts.gene[main]].repeat(codons)
        return cls(transcripts, mode, selection, expit(by_gene + domains + rng.normal(0, 1, size)))

    def damage(self, changes: Consequences) -> Array:
        """From 0 to 1, for changes to main isoforms."""
        similarity = substitution_matrix("BLOSUM62")[changes.ref_residue, changes.alt_residue]
        missense = expit(8 * (self.importance[changes.index // 3] - 0.7) - 0.6 * similarity)
        stopgain = expit((self.transcripts.cds_end(changes.transcript) - changes.index - 150) / 40)
        return np.where(changes.effect == Effect.STOPGAIN, stopgain, missense)


def write_gene_tables(
    rng: np.random.Generator, truth: Truth, rvis: Path, constraint: Path, inheritance: Path
) -> None:
    transcripts = truth.transcripts
    genes = transcripts.gene_name
    tolerance = pd.Series(rng.normal(-truth.selection, 0.2)).rank(pct=True)
    isoforms = np.arange(len(transcripts.gene))
    tables = {
        rvis: {"CCDSr20": genes, "%RVIS[pop_maf_0.05%(any)]": 100 * tolerance},
        constraint: {
            "gene": genes[transcripts.gene],
            "gene_id": transcripts.gene_id[transcripts.gene],
            "transcript": transcripts.transcript_id,
            "canonical": np.where(isoforms < len(genes), "true", "false"),
            "exp_lof": (transcripts.cds_end(isoforms) - transcripts.cds_start(isoforms)) / 60,
        },
        # As in life, some disease genes are yet to be found.
        inheritance: pd.DataFrame({"gene": genes, "inheritance": truth.mode})[
            (truth.mode != "") & (rng.random(len(genes)) < 0.85)
        ],
    }
    for path, table in tables.items():
        pd.DataFrame(table).round(3).assign(source="simulated").to_csv(path, sep="\t", index=False)
