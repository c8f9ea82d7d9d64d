"""Annotating a VCF in one streaming pass that changes nothing but INFO."""

import logging
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np

from varcap.arrays import among, offsets
from varcap.coordinates import MITOCHONDRION, OTHER_CONTIG, contig_of, site_of
from varcap.models.bundle import Bundle, load_bundle
from varcap.reference.build_check import BuildCheck
from varcap.reference.consequences import call_consequences
from varcap.scoring.calls import call_snvs
from varcap.scoring.info_fields import Values, call_values, extend_info, header_lines, unscored
from varcap.scoring.neighbours import shares_codon, with_context
from varcap.scoring.output import vcf_writer
from varcap.sources.alleles import Alleles, Shape, split_alleles
from varcap.sources.vcf import INFO, Row, Vcf

log = logging.getLogger(__name__)


def score_vcf(vcf: Path, model: Path, output: Path, threads: int) -> None:
    bundle = load_bundle(model)
    source = Vcf(vcf)
    check = BuildCheck(vcf, bundle.transcripts)
    check.check_header(source)
    rows = 0
    calls: Counter[str] = Counter()
    with vcf_writer(output) as write:
        write([*header_lines(source.meta, bundle), source.column_line])
        for batch, own in with_context(source):
            alleles = split_alleles(batch)
            values = _allele_values(bundle, batch.rows, alleles, check, threads)
            counts = np.bincount(alleles.row, minlength=len(batch.rows))
            bounds = offsets(counts)[own.start : own.stop + 1].tolist()
            for row, (start, end) in zip(batch.rows[own], pairwise(bounds), strict=True):
                row[INFO] = extend_info(row[INFO], values[start:end])
            write(list(map("\t".join, batch.rows[own])))
            rows += own.stop - own.start
            calls.update([allele[0] for allele in values[bounds[0] : bounds[-1]]])
        check.finish()
    log.info(
        "%s: %d rows; of their alleles, %d kept, %d dismissed and %d unscored (%s model)",
        *(output, rows, calls["keep"], calls["dismiss"], calls["unscored"]),
        bundle.transcripts.origin,
    )


def _allele_values(
    bundle: Bundle, rows: list[Row], alleles: Alleles, check: BuildCheck, threads: int
) -> tuple[Values, ...]:
    contigs = contig_of(site_of(alleles.snv))
    is_snv = alleles.shape == Shape.SNV
    reasons = {
        "mitochondrial": contigs == MITOCHONDRION,
        "unknown_contig": contigs == OTHER_CONTIG,
        "indel": alleles.shape == Shape.INDEL,
        "mnv": alleles.shape == Shape.MNV,
        "not_a_sequence": ~is_snv,
        "outside_cds": is_snv,
    }
    choice = np.argmax(list(reasons.values()), axis=0)
    choices = list(map(unscored, reasons))

    # Most of a genome's SNVs are not coding, and need no call of their own.
    snvs = np.flatnonzero(is_snv)
    located, _, _ = bundle.transcripts.locate(site_of(alleles.snv[snvs]))
    coding = snvs[among(located, len(snvs))]
    consequences = call_consequences(bundle.transcripts, alleles.snv[coding])
    check.add_snvs(alleles.snv[snvs], consequences)
    if len(coding):
        choice[coding] = len(choices) + np.arange(len(coding))
        shared = shares_codon(rows, alleles[coding], consequences)
        calls = call_snvs(bundle, alleles.snv[coding], consequences, shared, threads)
        choices += call_values(calls)
    return tuple(map(choices.__getitem__, choice.tolist()))
