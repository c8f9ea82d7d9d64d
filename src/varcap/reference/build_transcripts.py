"""From a GTF and a FASTA to the transcript store."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd

from varcap.arrays import Array, among, expand, offsets
from varcap.assemblies import LENGTHS, assembly_with
from varcap.coordinates import CONTIGS, X, Y, contig_of, is_nuclear, position_of
from varcap.errors import InputError
from varcap.genetic_code import BASE_CODES, STOP, TRANSLATION, UNKNOWN_BASE, codon_codes, encode
from varcap.reference.transcripts import Transcripts
from varcap.sources.fasta import read_chromosomes
from varcap.sources.gtf import Annotation, read_gtf

log = logging.getLogger(__name__)

MIN_TRANSLATING_SHARE = 0.8


def build_transcripts(genome: Path, annotation: Path, assembly: str, store: Path) -> None:
    read_transcripts(genome, annotation, assembly).save(store)


def read_transcripts(genome: Path, annotation: Path, assembly: str) -> Transcripts:
    gtf = read_gtf(annotation)
    segments = _coding_segments(gtf)
    table = _complete_transcripts(gtf, segments)
    if table.empty:
        raise InputError(annotation, "no transcript has a complete coding sequence")
    segments = _in_order(segments, table)
    sequence, contig_lengths = _splice(genome, assembly, segments)
    draft = _assemble(table, segments, sequence, assembly, contig_lengths)

    on_genome = contig_lengths[table["contig"]] > 0
    sound = _translates(draft, gtf)
    if not sound.any() or sound.sum() < MIN_TRANSLATING_SHARE * on_genome.sum():
        raise InputError(
            annotation,
            f"only {sound.sum():,} of {len(table):,} complete transcripts translate on {genome}; "
            "the two files must be of the same build",
        )
    log.info(
        "%d protein-coding transcripts; %d are complete and nuclear; %d of those translate",
        *(len(gtf.transcripts), len(table), sound.sum()),
    )
    table = table[sound]
    sequence = sequence[np.repeat(sound, np.diff(draft.segment_index[draft.first_segment]))]
    return _assemble(table, _in_order(segments, table), sequence, assembly, contig_lengths)


def _coding_segments(gtf: Annotation) -> pd.DataFrame:
    """CDS rows joined with the stop codon, which GTF leaves out of them."""
    rows = gtf.parts[gtf.parts["feature"].isin(["CDS", "stop_codon"])]
    rows = rows.sort_values(["transcript_id", "start"])
    is_new = (rows["transcript_id"] != rows["transcript_id"].shift()) | (
        rows["start"] > rows["end"].shift(fill_value=0)
    )
    return rows.groupby(is_new.cumsum()).agg(
        transcript_id=("transcript_id", "first"), start=("start", "min"), end=("end", "max")
    )


def _complete_transcripts(gtf: Annotation, segments: pd.DataFrame) -> pd.DataFrame:
    """In order of preference: MANE Select, canonical, longest."""
    counts = gtf.parts.groupby(["transcript_id", "feature"]).size().unstack(fill_value=0)
    counts = counts.reindex(
        index=gtf.transcripts.index, columns=["exon", "start_codon", "stop_codon"], fill_value=0
    )
    lengths = (segments["end"] - segments["start"]).groupby(segments["transcript_id"]).sum()
    table = gtf.transcripts.assign(length=lengths, exon_count=counts["exon"])
    on_x = table.loc[table["contig"] == X, "gene_id"]
    y_copy = (table["contig"] == Y) & table["gene_id"].str.replace("ENSGR", "ENSG0").isin(on_x)
    complete = (counts > 0).all(axis="columns") & ~table["partial"] & (table["length"] % 3 == 0)
    return table[complete & is_nuclear(table["contig"].to_numpy()) & ~y_copy].sort_values(
        ["mane", "canonical", "length", "transcript_id"], ascending=[False, False, False, True]
    )


def _in_order(segments: pd.DataFrame, table: pd.DataFrame) -> pd.DataFrame:
    """The segments of the table's transcripts, 5' to 3'."""
    segments = segments.assign(transcript=table.index.get_indexer(segments["transcript_id"]))
    segments = segments[segments["transcript"] >= 0]
    minus = table["minus"].to_numpy()[segments["transcript"]]
    order = np.lexsort((np.where(minus, -1, 1) * segments["start"], segments["transcript"]))
    return segments.assign(minus=minus).iloc[order]


def _splice(genome: Path, assembly: str, segments: pd.DataFrame) -> tuple[Array, Array]:
    starts, ends, minus = (segments[name].to_numpy() for name in ("start", "end", "minus"))
    lengths = ends - starts
    first_index = offsets(lengths)
    sequence = np.full(first_index[-1], UNKNOWN_BASE, dtype=np.uint8)
    contig_lengths = np.zeros(len(CONTIGS), dtype=np.int64)
    for contig, letters in read_chromosomes(genome):
        if assembly in LENGTHS and len(letters) != LENGTHS[assembly][contig - 1]:
            raise InputError(
                genome,
                f"chromosome {CONTIGS[contig]} has {len(letters):,} bases, as in "
                f"{assembly_with(contig, len(letters))}, but the config says {assembly}",
            )
        contig_lengths[contig] = len(letters)
        here = np.flatnonzero(
            (contig_of(starts) == contig) & (position_of(ends) <= len(letters) + 1)
        )
        owner, position = expand(position_of(starts[here]), lengths[here])
        segment = here[owner]
        distance = position - position_of(starts)[segment]
        distance = np.where(minus[segment], lengths[segment] - 1 - distance, distance)
        bases = BASE_CODES[letters[position - 1]]
        complement = minus[segment] & (bases != UNKNOWN_BASE)
        sequence[first_index[segment] + distance] = np.where(complement, 3 - bases, bases)
    if not contig_lengths.any():
        raise InputError(genome, "no FASTA record is named like a chromosome (1 or chr1)")
    return sequence, contig_lengths


def _translates(transcripts: Transcripts, gtf: Annotation) -> Array:
    """No unknown base, a stop at the end, and none before it but annotated selenocysteines."""
    size = len(transcripts.transcript_id)
    ends = transcripts.cds_end(np.arange(size))
    codons = codon_codes(transcripts.sequence.reshape(-1, 3) & 3)
    is_stop = TRANSLATION[codons] == STOP
    ends_in_stop = is_stop[ends // 3 - 1]
    is_stop[ends // 3 - 1] = False

    selenocysteines = gtf.parts.loc[gtf.parts["feature"] == "Selenocysteine", "start"].to_numpy()
    is_stop[transcripts.locate(selenocysteines)[2] // 3] = False

    unknown = np.flatnonzero(transcripts.sequence == UNKNOWN_BASE)
    owner = transcripts.transcript_at(np.append(3 * np.flatnonzero(is_stop), unknown))
    return ends_in_stop & ~among(owner, size)


def _assemble(
    table: pd.DataFrame,
    segments: pd.DataFrame,
    sequence: Array,
    assembly: str,
    contig_lengths: Array,
) -> Transcripts:
    starts, ends, owner = (segments[name].to_numpy() for name in ("start", "end", "transcript"))
    gene_id, first, gene = np.unique(
        table["gene_id"].to_numpy(dtype=str), return_index=True, return_inverse=True
    )
    edges = np.unique(np.append(starts, ends))
    first_interval = np.searchsorted(edges, starts, side="right")
    covering, interval = expand(
        first_interval, np.searchsorted(edges, ends, side="right") - first_interval
    )
    a, t, g = encode("ATG", BASE_CODES)
    return Transcripts(
        assembly=np.array(assembly),
        contig_lengths=contig_lengths,
        gene_id=gene_id,
        gene_name=table["gene_name"].to_numpy(dtype=str)[first],
        transcript_id=table.index.to_numpy(dtype=str),
        gene=gene,
        minus=table["minus"].to_numpy(),
        exon_count=table["exon_count"].to_numpy(),
        first_segment=offsets(np.bincount(owner, minlength=len(table))),
        segment_transcript=owner,
        segment_start=starts,
        segment_end=ends,
        segment_index=offsets(ends - starts),
        sequence=sequence,
        atg_index=np.flatnonzero(
            (sequence[:-2] == a) & (sequence[1:-1] == t) & (sequence[2:] == g)
        ),
        edges=edges,
        cover_start=offsets(np.bincount(interval, minlength=len(edges) + 1)),
        cover_segments=covering[np.argsort(interval, kind="stable")],
    )
