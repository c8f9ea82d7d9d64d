"""A gene small enough to check by eye, on either strand.

Codons: ATG AAA TG|G CAT GCA C|AG TAC TA|A, where | is an intron. A short isoform stops early.
"""

from Bio.Seq import reverse_complement

from varcap.reference.build_transcripts import read_transcripts

LOCUS = "CCCCC" + "ATGAAATG" + "GTCCAG" + "GCATGCAC" + "GTCCAG" + "AGTACTA" + "GTCCAG" + "ACCCCC"
FULL = {
    "exon": [(3, 13), (20, 27), (34, 40), (47, 50)],
    "CDS": [(6, 13), (20, 27), (34, 38)],
    "start_codon": [(6, 8)],
    "stop_codon": [(39, 40), (47, 47)],
}
# ATG AAA TG|A
SHORT = {
    "exon": [(3, 13), (34, 40)],
    "CDS": [(6, 11)],
    "start_codon": [(6, 8)],
    "stop_codon": [(12, 13), (34, 34)],
}


def place(position, minus):
    return len(LOCUS) + 1 - position if minus else position


def variant(position, alt, minus=False, chrom="1", locus=LOCUS):
    """An SNV given on the gene's own strand."""
    ref = locus[position - 1]
    ref, alt = (reverse_complement(base) if minus else base for base in (ref, alt))
    return chrom, place(position, minus), ref, alt


def gtf_text(
    name, parts, minus=False, chrom="1", gene="G1", attributes="", source="protein_coding"
):
    text = ""
    for feature, ranges in {"transcript": [(3, 50)], **parts}.items():
        for bounds in ranges:
            start, end = sorted(place(position, minus) for position in bounds)
            text += f"{chrom}\t{source}\t{feature}\t{start}\t{end}\t.\t{'-' if minus else '+'}\t.\t"
            text += f'gene_id "{gene}"; transcript_id "{name}"; gene_name "{gene}"; {attributes}\n'
    return text


def build(folder, gtf=None, minus=False, locus=LOCUS, chroms=("1",), assembly="simulated"):
    letters = reverse_complement(locus) if minus else locus
    (folder / "toy.fa").write_text("".join(f">{chrom}\n{letters}\n" for chrom in chroms))
    (folder / "toy.gtf").write_text(gtf or gtf_text("T1", FULL, minus))
    return read_transcripts(folder / "toy.fa", folder / "toy.gtf", assembly)
