"""What each SNV does to each transcript whose coding sequence holds it."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import numpy as np

from varcap.arrays import Array, Columns, among, first_of_each
from varcap.coordinates import alt_of, ref_of, site_of
from varcap.genetic_code import STOP, TRANSLATION, codon_codes
from varcap.reference.transcripts import Transcripts


class Effect(IntEnum):
    SYNONYMOUS = 0
    MISSENSE = 1
    STOPGAIN = 2
    START_LOST = 3
    STOP_LOST = 4
    REF_MISMATCH = 5


CLASSES = {"missense": Effect.MISSENSE, "stopgain": Effect.STOPGAIN}


@dataclass(frozen=True)
class Consequences(Columns):
    """One row for each SNV and transcript, by SNV, with the preferred transcript first."""

    variant: Array  # The SNV's number among those called.
    snv: Array
    transcript: Array
    gene: Array
    segment: Array
    index: Array
    codon: Array  # Identifies the codon across isoforms: see `codon_ids`.
    ref_residue: Array
    alt_residue: Array
    alt_codon: Array
    effect: Array

    def only(self, effect: Effect) -> Self:
        return self[self.effect == effect]

    def has(self, effect: Effect, variants: int) -> Array:
        return among(self.variant[self.effect == effect], variants)

    def classes(self, variants: int) -> Array:
        """Each variant's class: stopgain in any isoform, else missense in any, else ""."""
        names = ["stopgain", "missense"]
        return np.select([self.has(CLASSES[name], variants) for name in names], names, "")

    def distinct_changes(self) -> Self:
        """One row for each protein change that a variant makes, however many isoforms share it."""
        change = self.ref_residue.astype(np.int64) << 5 | self.alt_residue
        return self[first_of_each(change, self.codon, self.gene, self.variant)]


def codon_ids(middle_sites: Array, minus: Array | bool) -> Array:
    return middle_sites << 1 | minus


def call_consequences(transcripts: Transcripts, snvs: Array) -> Consequences:
    variant, segment, index = transcripts.locate(site_of(snvs))
    snv = snvs[variant]
    transcript = transcripts.segment_transcript[segment]
    minus = transcripts.minus[transcript]
    place = index % 3

    triplets = transcripts.triplets(index)
    ref_residue = TRANSLATION[codon_codes(triplets)]
    triplets[np.arange(len(index)), place] = np.where(minus, 3 - alt_of(snv), alt_of(snv))
    alt_codon = codon_codes(triplets)
    alt_residue = TRANSLATION[alt_codon]

    is_first = index - place == transcripts.cds_start(transcript)
    is_last = index - place + 3 == transcripts.cds_end(transcript)
    # Inside a sequence, a reference stop codon is selenocysteine, which TAA does truncate.
    rules = {
        Effect.REF_MISMATCH: transcripts.forward_base(index, transcript) != ref_of(snv),
        Effect.START_LOST: is_first,
        Effect.STOP_LOST: is_last & (alt_residue != STOP),
        Effect.STOPGAIN: ~is_last & (alt_residue == STOP),
        Effect.MISSENSE: ref_residue != alt_residue,
    }
    return Consequences(
        variant=variant,
        snv=snv,
        transcript=transcript,
        gene=transcripts.gene[transcript],
        segment=segment,
        index=index,
        codon=codon_ids(transcripts.site_at(index - place + 1), minus),
        ref_residue=ref_residue,
        alt_residue=alt_residue,
        alt_codon=alt_codon,
        effect=np.select(list(rules.values()), list(rules), Effect.SYNONYMOUS),
    )
