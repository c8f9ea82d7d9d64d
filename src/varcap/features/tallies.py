"""X-CAP's label-derived features, from counts of the training stopgains."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from varcap.arrays import Array, find, first_of_each, ratio, take
from varcap.features.table import Features
from varcap.reference.consequences import Consequences, Effect, call_consequences
from varcap.reference.genes import Constraint
from varcap.reference.transcripts import Transcripts
from varcap.stores import Store

UNKNOWN_PERCENTILE = 50.0


@dataclass(frozen=True)
class Tallies(Store):
    snvs: Array  # Sorted.
    labels: Array  # Here and in the next two, one column for pathogenic and one for benign.
    transcript_labels: Array
    segment_labels: Array
    gene_alleles: Array  # Summed over benign variants.
    transcript_alleles: Array

    @classmethod
    def count(cls, transcripts: Transcripts, snvs: Array, labels: Array, alleles: Array) -> Self:
        stops = call_consequences(transcripts, snvs).only(Effect.STOPGAIN)
        once_a_gene = stops[first_of_each(stops.gene, stops.variant)]
        isoforms = len(transcripts.transcript_id)

        def label_counts(owner: Array, size: int) -> Array:
            columns = [np.bincount(owner[flag], minlength=size) for flag in labels[stops.variant].T]
            return np.column_stack(columns).astype(np.int32)

        return cls(
            snvs=snvs,
            labels=labels,
            transcript_labels=label_counts(stops.transcript, isoforms),
            segment_labels=label_counts(stops.segment, len(transcripts.segment_start)),
            gene_alleles=np.bincount(
                once_a_gene.gene, alleles[once_a_gene.variant], len(transcripts.gene_id)
            ),
            transcript_alleles=np.bincount(stops.transcript, alleles[stops.variant], isoforms),
        )

    def monoclass_features(self, stops: Consequences) -> Features:
        own = take(self.labels, find(self.snvs, stops.snv), False)
        others = {
            "monoclass_transcript": self.transcript_labels[stops.transcript] - own,
            "monoclass_exon": self.segment_labels[stops.segment] - own,
        }
        return {name: (counts[:, 0] > 0) & (counts[:, 1] == 0) for name, counts in others.items()}

    def observed_expected_features(self, constraint: Constraint, stops: Consequences) -> Features:
        genes = ratio(self.gene_alleles, constraint.gene_expected)
        isoforms = ratio(self.transcript_alleles, constraint.transcript_expected)
        return {
            "gene_oe": _percentiles(genes, stops.gene),
            "transcript_oe": _percentiles(isoforms, stops.transcript),
        }


def _percentiles(ratios: Array, chosen: Array) -> Array:
    # The share strictly below, so that a count of zero ranks the same in every fold.
    known = np.sort(ratios[~np.isnan(ratios)])
    below = 100 * np.searchsorted(known, ratios[chosen]) / max(len(known), 1)
    return np.where(np.isnan(ratios[chosen]), UNKNOWN_PERCENTILE, below)
