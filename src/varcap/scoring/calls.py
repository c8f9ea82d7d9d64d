"""Scores and calls for alleles. Whatever is in doubt is kept."""

from dataclasses import dataclass

import numpy as np

from varcap.arrays import Array, among, find
from varcap.coordinates import site_of
from varcap.models.bundle import Bundle
from varcap.reference.consequences import CLASSES, Consequences, Effect

SPLICE_REGION_BASES = 3


@dataclass(frozen=True)
class Calls:
    """An entry for each SNV. Words are "" and numbers NaN where they do not apply."""

    variant_class: Array
    score: Array
    call: Array
    reason: Array  # Why it is unscored.
    note: Array  # Why it is kept despite a low score.
    heterozygous: Array
    homozygous: Array


def call_snvs(
    bundle: Bundle, snvs: Array, consequences: Consequences, shares_codon: Array, threads: int
) -> Calls:
    size = len(snvs)
    variant_class = consequences.classes(size)
    score, heterozygous, homozygous = np.full((3, size), np.nan)
    is_low, known_pathogenic = np.zeros((2, size), dtype=bool)
    gaps: dict[str, Array] = {}
    # A consequence stays open until a model has scored it low.
    is_open = consequences.effect != Effect.SYNONYMOUS

    for name, model in bundle.models.items():
        # A heterozygous allele may have a partner, so the call rests on the biallelic score.
        one_copy, scores = model.classifier.zygosity_scores(
            model.annotations, consequences, size, threads
        )
        if name == "stopgain":
            heterozygous, homozygous = one_copy, scores
        is_own = variant_class == name
        score[is_own] = scores[is_own]
        is_low |= is_own & (scores < model.threshold)
        known_pathogenic |= find(model.pathogenic, snvs) >= 0

        rows = np.flatnonzero(consequences.effect == CLASSES[name])
        changes = consequences[rows]
        is_open[rows] = ~(scores < model.threshold)[changes.variant]
        for reason, gap in model.annotations.gaps(changes).items():
            is_open[rows[gap]] = True
            gaps[reason] = gaps.get(reason, False) | (is_own & among(changes.variant[gap], size))

    reasons = {
        "": ~np.isnan(score),
        **gaps,
        "no_model": variant_class != "",
        "ref_mismatch": consequences.has(Effect.REF_MISMATCH, size),
        "start_lost": consequences.has(Effect.START_LOST, size),
        "stop_lost": consequences.has(Effect.STOP_LOST, size),
        "synonymous": consequences.has(Effect.SYNONYMOUS, size),
    }
    notes = {
        "": ~is_low,
        "known_pathogenic": known_pathogenic,
        "other_consequence": among(consequences.variant[is_open], size),
        "shares_codon": shares_codon,
        "near_exon_edge": bundle.transcripts.near_edge(site_of(snvs), SPLICE_REGION_BASES),
    }
    note = _first_true(notes, "")
    calls = {"unscored": np.isnan(score), "dismiss": is_low & (note == "")}
    return Calls(
        variant_class,
        score,
        _first_true(calls, "keep"),
        _first_true(reasons, "outside_cds"),
        note,
        heterozygous,
        homozygous,
    )


def _first_true(cases: dict[str, Array], default: str) -> Array:
    return np.select(list(cases.values()), list(cases), default)
