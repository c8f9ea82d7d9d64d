import gzip

import numpy as np
import pytest
import toy
from Bio import SeqIO
from Bio.Seq import reverse_complement, translate
from helpers import coding_positions, gtf_rows, read_lines, snv, snvs

from varcap.assemblies import LENGTHS, is_hemizygous
from varcap.coordinates import site_of
from varcap.errors import InputError
from varcap.genetic_code import CODONS, RESIDUES, TRANSLATION
from varcap.reference.build_transcripts import read_transcripts
from varcap.reference.consequences import Effect, call_consequences
from varcap.reference.transcripts import Transcripts
from varcap.sources.gtf import read_gtf

both_strands = pytest.mark.parametrize("minus", [False, True])


def calls(transcripts, *variants):
    found = call_consequences(transcripts, snvs(variants))
    return [
        (Effect(effect).name, RESIDUES[ref] + RESIDUES[alt])
        for effect, ref, alt in zip(found.effect, found.ref_residue, found.alt_residue, strict=True)
    ]


def test_the_codon_table_is_the_standard_one():
    assert [RESIDUES[code] for code in TRANSLATION] == [translate(codon) for codon in CODONS]


@both_strands
@pytest.mark.parametrize(
    ("position", "alt", "expected"),
    [
        (7, "C", [("START_LOST", "MT")]),
        (11, "G", [("SYNONYMOUS", "KK")]),
        (12, "C", [("MISSENSE", "WR")]),  # TG|G
        (13, "A", [("STOPGAIN", "W*")]),
        (20, "A", [("STOPGAIN", "W*")]),
        (27, "T", [("STOPGAIN", "Q*")]),  # C|AG
        (34, "G", [("MISSENSE", "QR")]),
        (35, "A", [("SYNONYMOUS", "QQ")]),
        (39, "C", [("STOP_LOST", "*Q")]),  # TA|A
        (47, "G", [("SYNONYMOUS", "**")]),
        (5, "A", []),
        (14, "A", []),
        (19, "A", []),
        (48, "A", []),
    ],
)
def test_split_codons_and_edges(tmp_path, minus, position, alt, expected):
    assert calls(toy.build(tmp_path, minus=minus), toy.variant(position, alt, minus)) == expected


def test_a_wrong_ref_is_no_missense(tmp_path):
    assert calls(toy.build(tmp_path), ("1", 9, "C", "G"))[0][0] == "REF_MISMATCH"


@both_strands
def test_every_isoform_is_called_with_mane_first(tmp_path, minus):
    gtf = toy.gtf_text("T1", toy.FULL, minus)
    gtf += toy.gtf_text("T2", toy.SHORT, minus, attributes='tag "basic"; tag "MANE_Select";')
    transcripts = toy.build(tmp_path, gtf, minus)
    assert calls(transcripts, toy.variant(12, "C", minus)) == [
        ("STOP_LOST", "*R"),
        ("MISSENSE", "WR"),
    ]


@both_strands
def test_selenocysteine_is_no_stop(tmp_path, minus):
    locus = toy.LOCUS.replace("ATGAAA", "ATGTGA")
    with pytest.raises(InputError, match="0 of 1 complete transcripts translate"):
        toy.build(tmp_path, minus=minus, locus=locus)
    gtf = toy.gtf_text("T1", toy.FULL | {"Selenocysteine": [(9, 11)]}, minus)
    transcripts = toy.build(tmp_path, gtf, minus, locus)
    changes = [toy.variant(*change, minus, locus=locus) for change in [(10, "A"), (11, "G")]]
    assert [effect for effect, _ in calls(transcripts, *changes)] == ["STOPGAIN", "MISSENSE"]


def test_only_complete_nuclear_coding_transcripts_are_kept(tmp_path):
    gtf = "#!genome-build toy\n" + "".join(
        [
            toy.gtf_text("whole", toy.FULL, chrom="X"),
            toy.gtf_text("whole_PAR_Y", toy.FULL, chrom="Y"),
            toy.gtf_text("partial", toy.FULL, attributes='tag "cds_start_NF";'),
            toy.gtf_text("no_stop", toy.FULL | {"stop_codon": []}),
            toy.gtf_text("off_frame", toy.FULL | {"CDS": [(6, 13), (20, 26), (34, 38)]}),
            toy.gtf_text(
                "decayed", toy.FULL, attributes='transcript_type "nonsense_mediated_decay";'
            ),
            toy.gtf_text("pseudogene", toy.FULL, source="polymorphic_pseudogene"),
            toy.gtf_text("mitochondrial", toy.FULL, chrom="MT"),
            toy.gtf_text("patch", toy.FULL, chrom="HG1_PATCH"),
            toy.gtf_text("not_in_the_fasta", toy.FULL, chrom="2"),
        ]
    )
    transcripts = toy.build(tmp_path, gtf, chroms=["chr1", "chrX", "chrY", "chrM", "HG1_PATCH"])
    assert transcripts.transcript_id.tolist() == ["whole"]


def test_a_genome_of_another_build_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"toy\.fa: chromosome 1 has 52 bases.*says GRCh38"):
        toy.build(tmp_path, assembly="GRCh38")


def test_a_truncated_genome_is_refused(results, tmp_path):
    (tmp_path / "cut.fa.gz").write_bytes((results / "simulated/genome.fa.gz").read_bytes()[:-99])
    with pytest.raises(InputError, match=r"cut\.fa\.gz: .*truncated"):
        read_transcripts(tmp_path / "cut.fa.gz", results / "simulated/genes.gtf.gz", "simulated")


@both_strands
def test_three_bases_on_each_side_of_an_edge_are_near_it(tmp_path, minus):
    sites = site_of(snvs(toy.variant(position, "A", minus) for position in range(17, 31)))
    near = toy.build(tmp_path, minus=minus).near_edge(sites, 3)
    assert "".join(map(str, near.astype(int))) == "111" + "11100111" + "111"


def test_a_male_has_two_copies_of_the_pseudoautosomal_regions():
    places = [("X", 2781479), ("X", 2781480), ("X", 155701383), ("Y", 3000000), ("7", 3000000)]
    sites = site_of(snvs((*place, "A", "C") for place in places))
    assert is_hemizygous(sites, "GRCh38").tolist() == [False, True, False, True, False]


def test_the_grch37_lengths_are_those_in_a_real_header(specimens):
    lines = read_lines(specimens / "patient/gatk.trio_CEU.grch37.chrX.vcf")
    lengths = [int(line.split("length=")[1].split(",")[0]) for line in lines if "##contig" in line]
    assert LENGTHS["GRCh37"] == lengths[:24]


@pytest.mark.parametrize(
    ("file", "transcript", "gene", "minus"),
    [
        ("ensembl75.grch37.gtf", "ENST00000335137", "OR4F5", False),
        ("ensembl104.grch38.BRCA1.gtf", "ENST00000357654", "BRCA1", True),
    ],
)
def test_real_gtf_layouts(specimens, file, transcript, gene, minus):
    row = read_gtf(specimens / "models" / file).transcripts.loc[transcript]
    assert (row["gene_name"], row["minus"]) == (gene, minus)


def test_the_caller_agrees_with_translating_whole_proteins(results):
    with gzip.open(results / "simulated/genome.fa.gz", "rt") as fasta:
        genome = {record.id: str(record.seq) for record in SeqIO.parse(fasta, "fasta")}
    transcripts = Transcripts.load(results / "reference/transcripts")
    rng = np.random.default_rng(0)
    strands = set()
    for name, rows in gtf_rows(results / "simulated/genes.gtf.gz").items():
        chrom, strand, positions = rows[0][0], rows[0][6], coding_positions(rows)
        strands.add(strand)
        orient = reverse_complement if strand == "-" else str
        cds = "".join(orient(genome[chrom][position - 1]) for position in positions)
        for offset in rng.integers(0, len(cds), 20):
            alt = rng.choice([base for base in "ACGT" if base != cds[offset]])
            proteins = translate(cds), translate(cds[:offset] + alt + cds[offset + 1 :])
            key = snv(chrom, positions[offset], orient(cds[offset]), orient(alt))
            found = call_consequences(transcripts, np.array([key]))
            found = found[transcripts.transcript_id[found.transcript] == name]
            assert (found.index - transcripts.cds_start(found.transcript)).tolist() == [offset]
            assert [RESIDUES[found.ref_residue[0]], RESIDUES[found.alt_residue[0]]] == [
                protein[offset // 3] for protein in proteins
            ]
    assert strands == {"+", "-"}
