"""From a bigWig file to a track store."""

import logging
from pathlib import Path

import numpy as np

from varcap.arrays import offsets
from varcap.errors import InputError
from varcap.reference.build_check import BuildCheck
from varcap.reference.tracks import UNITS, Track
from varcap.reference.transcripts import Transcripts
from varcap.sources.bigwig import BigWig

log = logging.getLogger(__name__)


def build_track(source: Path, transcripts: Path, store: Path) -> None:
    read_track(source, Transcripts.load(transcripts)).save(store)


def read_track(source: Path, transcripts: Transcripts) -> Track:
    bigwig = BigWig(source)
    BuildCheck(source, transcripts).check_lengths(bigwig.contig_lengths)
    is_coding = np.diff(transcripts.cover_start)[1:-1] > 0
    starts, ends = transcripts.edges[:-1][is_coding], transcripts.edges[1:][is_coding]
    values = bigwig.values(starts, ends)
    known = np.isfinite(values)
    if not known.any():
        raise InputError(source, "it has no value at any coding site of the reference")
    log.info("%d of %d coding sites have a value", known.sum(), len(known))

    millionths = np.rint(np.where(known, values, 0).astype(np.float64) * UNITS).astype(np.int64)
    base_totals = offsets(np.column_stack([millionths, known]))
    first = offsets(ends - starts)[np.searchsorted(starts, transcripts.segment_start)]
    after = first + np.diff(transcripts.segment_index)
    return Track(first, base_totals, offsets(base_totals[after] - base_totals[first]))
