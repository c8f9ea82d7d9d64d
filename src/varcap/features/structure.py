"""Where a new stop codon lies in each transcript, as X-CAP measures it."""

import numpy as np

from varcap.arrays import Array
from varcap.features.table import Features
from varcap.reference.consequences import Consequences
from varcap.reference.tracks import Track
from varcap.reference.transcripts import Transcripts

NMD_DISTANCE = 50


def position_features(transcripts: Transcripts, stops: Consequences) -> Features:
    cds_start = transcripts.cds_start(stops.transcript)
    cds_end = transcripts.cds_end(stops.transcript)
    exon_start, exon_end = _exon_bounds(transcripts, stops)
    last_exon_start = transcripts.segment_index[transcripts.first_segment[stops.transcript + 1] - 1]
    # With one coding exon there is no junction, and X-CAP measures from the start.
    to_junction = np.maximum(last_exon_start - 1, cds_start) - stops.index
    return {
        "from_cds_start": stops.index - cds_start,
        "from_cds_end": cds_end - stops.index,
        "relative_cds_position": (stops.index - cds_start) / (cds_end - cds_start),
        "from_exon_start": stops.index - exon_start,
        "from_exon_end": exon_end - 1 - stops.index,
        "relative_exon_position": (stops.index - exon_start) / (exon_end - exon_start),
        "exon_length": exon_end - exon_start,
        "exon_number": stops.segment - transcripts.first_segment[stops.transcript] + 1,
        "exon_count": transcripts.exon_count[stops.transcript],
        "to_last_junction": to_junction,
        "nmd_share": to_junction > NMD_DISTANCE,
        "to_next_start_codon": _to_next_atg(transcripts, stops.index // 3 * 3 + 3, cds_end),
    }


def conservation_features(
    name: str, track: Track, transcripts: Transcripts, stops: Consequences
) -> Features:
    regions = {
        "exon": _exon_bounds(transcripts, stops),
        "upstream": (transcripts.cds_start(stops.transcript), stops.index),
        "downstream": (stops.index + 1, transcripts.cds_end(stops.transcript)),
    }
    return {
        f"{name}_{region}": np.nan_to_num(track.mean(transcripts, start, end))
        for region, (start, end) in regions.items()
    }


def is_spliced_out(transcripts: Transcripts, stops: Consequences, coding: Consequences) -> Array:
    """Whether some isoform of the gene lacks the site; `coding` has all isoforms that hold it."""
    held = np.sort(coding.variant << 32 | coding.gene)
    pairs = stops.variant << 32 | stops.gene
    holders = np.searchsorted(held, pairs, side="right") - np.searchsorted(held, pairs)
    return holders < np.bincount(transcripts.gene)[stops.gene]


def _exon_bounds(transcripts: Transcripts, stops: Consequences) -> tuple[Array, Array]:
    return transcripts.segment_index[stops.segment], transcripts.segment_index[stops.segment + 1]


def _to_next_atg(transcripts: Transcripts, start: Array, cds_end: Array) -> Array:
    atg = transcripts.atg_index.take(np.searchsorted(transcripts.atg_index, start), mode="clip")
    return np.where((start <= atg) & (atg + 3 <= cds_end), atg - start, -1)
