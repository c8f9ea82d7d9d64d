import csv
import gzip

import numpy as np
import pytest
import toy
from helpers import snv, snvs

from varcap.errors import InputError
from varcap.reference.build_genes import build_constraint, build_inheritance
from varcap.reference.build_scores import read_score_store
from varcap.reference.consequences import call_consequences
from varcap.reference.genes import Constraint
from varcap.sources.dbnsfp import read_scores
from varcap.sources.gene_tables import read_constraint, read_inheritance, read_rvis

GENES = "gene\tinheritance\tsource\nABC1\tAD\tx\nABC1\tAR\tx\nDEF2\tAR\tx\nGHI3\tXL\tx\n"
SAVED_FORMS = {
    "clean": GENES,
    "BOM and CRLF": "\ufeff" + GENES.replace("\n", "\r\n"),
    "CR": "Genes\r" + GENES.replace("\n", "\r"),
    "commas": GENES.replace("\t", ","),
    "semicolons and spaces": GENES.replace("\t", "; "),
    "quoted": '"' + GENES.replace("\t", '","').replace("\n", '"\n"')[:-1],
    "other case": GENES.swapcase(),
    "blank rows": "\n" + GENES.replace("\n", "\n\n\t\t\n  \n"),
    "title": "Our panel, 2026\n\n" + GENES,
    "listed modes": GENES.replace("AD\tx\nABC1\tAR", "AD/AR"),
}
SCORE_HEADER = "#chr\tpos(1-based)\tref\talt\taaref\taaalt"


@pytest.mark.parametrize("text", SAVED_FORMS.values(), ids=SAVED_FORMS)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text):
    (tmp_path / "genes.txt").write_bytes(text.encode())
    assert read_inheritance(tmp_path / "genes.txt").to_numpy().tolist() == [
        ["ABC1", True, True],
        ["DEF2", True, False],
        ["GHI3", True, True],
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gene\tmode\nA\tAD\n", "no column named inheritance"),
        ("gene\tinheritance\n", "no rows"),
        ("gene\tinheritance\nA\tsometimes\n", "A has inheritance 'SOMETIMES'"),
        ("gene\tinheritance\tGene\nA\tAD\tB\n", "2 columns are named gene"),
        ("gene\tinheritance\nA\tAD\nB\n", "Expected 2 columns, got 1"),
        ("gene\tinheritance\nA\tAD\n\tAR\n", "a row has no gene"),
        ("gene\tinheritance\nNOSUCH\tAD\n", "none of its genes"),
    ],
)
def test_a_bad_table_is_named_with_its_cause(tmp_path, text, cause):
    toy.build(tmp_path).save(tmp_path / "transcripts")
    (tmp_path / "genes.txt").write_text(text)
    with pytest.raises(InputError, match=rf"genes\.txt: .*{cause}"):
        build_inheritance(tmp_path / "genes.txt", tmp_path / "transcripts", tmp_path / "out")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("A;1,234", "'1,234', which is not a number"),
        ("A;inf", "'inf', which is not a number"),
        ("A;101", "not between 0 and 100"),
        ("A;1\na;2", "A is listed with two"),
    ],
)
def test_an_ambiguous_number_is_not_guessed_at(tmp_path, rows, cause):
    (tmp_path / "rvis.csv").write_text(f"CCDSr20;%RVIS[pop_maf_0.05%(any)]\n{rows}\n")
    with pytest.raises(InputError, match=cause):
        read_rvis(tmp_path / "rvis.csv")


def test_constraint_follows_the_gene_id_and_the_canonical_transcript(tmp_path):
    toy.build(tmp_path).save(tmp_path / "transcripts")
    (tmp_path / "c.tsv").write_text(
        "gene\tgene_id\ttranscript\tcanonical\tlof.exp\n"
        "OLDNAME\tG1\tNM_1.1\ttrue\t1\nOLDNAME\tG1\tT1\tfalse\t2\nOLDNAME\tG1\tT9\ttrue\t3\n"
    )
    build_constraint(tmp_path / "c.tsv", tmp_path / "transcripts", tmp_path / "out")
    constraint = Constraint.load(tmp_path / "out")
    assert (constraint.gene_expected.tolist(), constraint.transcript_expected.tolist()) == (
        [3],
        [2],
    )


def test_real_gene_tables(specimens):
    constraint = read_constraint(specimens / "genes/gnomad_2.1.1.lof_metrics.by_transcript.tsv")
    assert constraint.iloc[0].tolist() == ["A1BG", "ENSG00000121410", "ENST00000263100", 19.119]
    rvis = read_rvis(specimens / "genes/RVIS_Unpublished_ExACv2_March2017.txt")
    assert rvis.iloc[0].tolist() == ["AADACL3", 76.29521017]


def test_scores_take_the_worst_value_of_their_own_protein_change(tmp_path):
    (tmp_path / "s.tsv").write_text(
        f"{SCORE_HEADER}\tSIFT_score\tCADD_raw\tMutationTaster_score\tMutationTaster_pred\n"
        "1.0\t9.0\tA\tC\tK\tQ\tn/a;0.5;0.25\t-2;-1\t0.75;0.875\tN;P\n"
        "1\t9\tA\tC\tK\tQ\t0.375\t.\t.\t.\n"
        "1\t9\tA\tC\tN\tT\t0\t9\t1\tD\n"
        "chr1\t9\tA\tT\tK\tX\t.\t7\t0.75;0.5\tA;N\n"
        "1\t14\tG\tA\t.\t.\t.\t5\t.\t.\n"
    )
    transcripts = toy.build(tmp_path)
    wanted = {"a": ("SIFT_score", -1), "b": ("CADD_raw", 1), "c": ("MutationTaster_score", 1)}
    store = read_score_store(tmp_path / "s.tsv", transcripts, wanted)
    changes = call_consequences(transcripts, snvs((1, 9, "A", alt) for alt in "CTG"))
    expected = [[0.25, -1, 0.25], [np.nan, 7, 0.75], [np.nan] * 3]
    np.testing.assert_array_equal(store.lookup(changes), expected)


@pytest.mark.parametrize(
    ("column", "cause"),
    [
        ("REVEL_score", "no column named REVEL_score"),
        ("MutationTaster_score", "no column named MutationTaster_pred"),
        ("SIFT_score", "column SIFT_score has no value"),
        ("CADD_raw", "column CADD_raw holds '0,5'"),
    ],
)
def test_a_named_column_must_be_usable(tmp_path, column, cause):
    (tmp_path / "s.tsv").write_text(
        f"{SCORE_HEADER}\tSIFT_score\tMutationTaster_score\tCADD_raw\n1\t9\tA\tC\tK\tQ\t.\t1\t1;0,5\n"
    )
    with pytest.raises(InputError, match=rf"s\.tsv: {cause}"):
        read_score_store(tmp_path / "s.tsv", toy.build(tmp_path), {"x": (column, 1)})


def test_a_real_dbnsfp_table_reads_as_a_plain_loop_reads_it(shared):
    path = shared / "data/missense/dbNSFP4.2a.MSH2_TP53.tsv.gz"
    expected_snvs, expected_scores = [], []
    with gzip.open(path, "rt") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["aaalt"] != ".":
                expected_snvs.append(snv(row["#chr"], row["pos(1-based)"], row["ref"], row["alt"]))
                values = [float(item) for item in row["FATHMM_score"].split(";") if item != "."]
                expected_scores.append(min(values, default=np.nan))
    chunks = list(read_scores(path, ["FATHMM_score"], [-1]))
    assert np.concatenate([rows.snv for rows in chunks]).tolist() == expected_snvs
    ours = np.concatenate([rows.values[:, 0] for rows in chunks])
    np.testing.assert_allclose(ours, expected_scores, rtol=1e-6)
