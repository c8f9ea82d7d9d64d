"""Every SNV of several hundred real transcripts, beside `bcftools csq`."""

import random
import shutil
import subprocess
from collections import Counter

import pysam
import pytest
from helpers import coding_positions, gtf_rows, snvs, write_gff3, write_vcf

from varcap.genetic_code import RESIDUES
from varcap.reference.consequences import Effect, call_consequences

GENES = 120
TERMS = {
    "synonymous": Effect.SYNONYMOUS,
    "stop_retained": Effect.SYNONYMOUS,
    "missense": Effect.MISSENSE,
    "stop_gained": Effect.STOPGAIN,
    "start_lost": Effect.START_LOST,
    "stop_lost": Effect.STOP_LOST,
}

pytestmark = pytest.mark.skipif(not shutil.which("bcftools"), reason="bcftools is not installed")


def chosen_transcripts(gtf):
    by_gene = {}
    for name, rows in gtf_rows(gtf).items():
        if 'tag "real_dna"' in rows[0][8]:
            by_gene.setdefault(rows[0][8].split('"')[1], {})[name] = rows
    genes = random.Random(1).sample(sorted(by_gene), GENES)
    return {name: rows for gene in genes for name, rows in by_gene[gene].items()}


def bcftools_calls(genome, gff3, vcf):
    command = ["bcftools", "csq", "--local-csq", "-f", genome, "-g", gff3, vcf]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    calls = {}
    for number, line in enumerate(row for row in output.splitlines() if row[0] != "#"):
        for entry in line.split("\t")[7].removeprefix("BCSQ=").split(","):
            terms, _, transcript, *rest = [*entry.split("|"), "", ""]
            if effects := {TERMS[term] for term in terms.split("&") if term in TERMS}:
                calls[number, transcript] = (effects, rest[2])
    return calls


def test_every_call_agrees_or_is_explained(shared, real_transcripts, tmp_path):
    reference = shared / "data" / "reference"
    transcripts = chosen_transcripts(reference / "genes.gtf.gz")
    assert len(transcripts) >= 300
    genome = pysam.FastaFile(str(reference / "genome.fa.gz"))
    bases = {}
    for rows in transcripts.values():
        chrom, start, end = rows[0][0], int(rows[0][3]), int(rows[0][4])
        letters = genome.fetch(chrom, start - 1, end).upper()
        bases |= {(chrom, p): letters[p - start] for p in coding_positions(rows)}
    variants = [
        (*site, ref, alt) for site, ref in sorted(bases.items()) for alt in "ACGT" if alt != ref
    ]
    contigs = [f"##contig=<ID={name}>" for name in genome.references]
    theirs = bcftools_calls(
        reference / "genome.fa.gz",
        write_gff3(tmp_path / "genes.gff3", transcripts),
        write_vcf(tmp_path / "all.vcf", variants, contigs),
    )

    ours = call_consequences(real_transcripts, snvs(variants))
    codon_numbers = (ours.index - real_transcripts.cds_start(ours.transcript)) // 3 + 1
    names = real_transcripts.transcript_id[ours.transcript]
    columns = (ours.variant, names, ours.effect, codon_numbers, ours.ref_residue, ours.alt_residue)
    split_starts = {
        name
        for name, rows in transcripts.items()
        if sum(row[2] == "start_codon" for row in rows) > 1
    }
    outcomes = Counter()
    for variant, name, effect, codon, ref, alt in zip(*(c.tolist() for c in columns), strict=True):
        if name not in transcripts:
            continue
        effects, change = theirs.pop((variant, name.partition(".")[0]), (set(), ""))
        expected = f"{codon}{RESIDUES[ref]}" + (f">{codon}{RESIDUES[alt]}" if alt != ref else "")
        # bcftools mostly gives no protein change for a lost start.
        if effects == {effect} and (
            change == expected or (effect == Effect.START_LOST and not change)
        ):
            outcomes["agree"] += 1
        elif (effect, effects) == (Effect.START_LOST, {Effect.MISSENSE}) and name in split_starts:
            outcomes["bcftools misses a start codon that an intron splits"] += 1
        else:
            pytest.fail(f"{variants[variant]} {name}: {Effect(effect).name} and {effects} {change}")
    print(f"{len(transcripts)} transcripts, {len(variants)} SNVs: {outcomes}")
    assert not theirs, "bcftools made calls that we did not"
    assert outcomes["agree"] > len(variants)
