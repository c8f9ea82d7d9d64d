"""From an exonAA file to the alignment store."""

import logging
from pathlib import Path

import numpy as np

from varcap.arrays import Array, run_starts
from varcap.errors import InputError
from varcap.genetic_code import GAP, RESIDUE_CODES, TRANSLATION, codon_codes, encode
from varcap.reference.alignment import Alignment, alignment_keys
from varcap.reference.build_check import BuildCheck
from varcap.reference.consequences import codon_ids
from varcap.reference.transcripts import Transcripts
from varcap.sources.exonaa import read_exons

log = logging.getLogger(__name__)

_CHECKED_CODONS = 100_000


def build_alignment(source: Path, transcripts: Path, store: Path) -> None:
    alignment = read_alignment(source)
    _check_build(source, alignment, Transcripts.load(transcripts))
    log.info("%d codons in %d species", len(alignment.keys), len(alignment.species))
    alignment.save(store)


def read_alignment(source: Path) -> Alignment:
    species: dict[str, None] = {}
    exon_keys, blocks = [], []
    for exon in read_exons(source):
        species |= dict.fromkeys(exon.residues)
        absent = "-" * len(exon.middle_sites)
        text = "".join([exon.residues.get(name, absent) for name in species])
        block = encode(text, RESIDUE_CODES).reshape(len(species), len(absent))
        exon_keys.append(alignment_keys(codon_ids(exon.middle_sites, exon.minus), block[0]))
        blocks.append(block[1:].T)
    if len(species) < 2:
        raise InputError(source, "the alignment has no species but the first")

    keys = np.concatenate(exon_keys)
    aligned = np.concatenate([(block != GAP).sum(axis=1) for block in blocks])
    # Of the transcripts that share a codon, take the one that aligns it in the most species.
    order = np.lexsort((-aligned, keys))
    chosen = order[run_starts(keys[order])]
    return Alignment(np.array(list(species)[1:]), keys[chosen], _gather(blocks, chosen, len(keys)))


def _gather(blocks: list[Array], chosen: Array, total: int) -> Array:
    """The chosen rows of the stacked blocks, without a second copy of them all."""
    destination = np.full(total, -1)
    destination[chosen] = np.arange(len(chosen))
    residues = np.full((len(chosen), blocks[-1].shape[1]), GAP, dtype=np.uint8)
    start = 0
    for block in blocks:
        rows = destination[start : start + len(block)]
        residues[rows[rows >= 0], : block.shape[1]] = block[rows >= 0]
        start += len(block)
    return residues


def _check_build(source: Path, alignment: Alignment, transcripts: Transcripts) -> None:
    """Compare the human row with our own translation."""
    keys = alignment.keys[:: len(alignment.keys) // _CHECKED_CODONS + 1]
    number, segment, index = transcripts.locate(keys >> 6)
    minus = transcripts.minus[transcripts.segment_transcript[segment]]
    ours = alignment_keys(
        codon_ids(transcripts.site_at(index - index % 3 + 1), minus),
        TRANSLATION[codon_codes(transcripts.triplets(index))],
    )
    coding = len(np.unique(number))
    if not coding:
        raise InputError(source, "none of its codons lies in a transcript of the reference")
    check = BuildCheck(source, transcripts)
    check.add_comparisons(coding, coding - len(np.unique(number[ours == keys[number]])))
    check.finish()
