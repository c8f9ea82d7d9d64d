from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import toy
from helpers import snvs

from varcap.datasets.zygosity import published_rows
from varcap.features.missense import missense_features
from varcap.features.stopgain import stopgain_features
from varcap.features.tallies import Tallies
from varcap.reference.annotations import Annotations
from varcap.reference.consequences import call_consequences
from varcap.reference.genes import Constraint
from varcap.reference.scores import Scores, score_keys

PATHOGENIC, BENIGN = (True, False), (False, True)


def stopgain_row(annotations, variant, training=None):
    training = sorted(((snvs([key])[0], *value) for key, value in (training or {}).items()))
    tallies = Tallies.count(
        annotations.transcripts,
        np.array([row[0] for row in training], dtype=np.int64),
        np.array([row[1] for row in training], dtype=bool).reshape(-1, 2),
        np.array([row[2] for row in training], dtype=np.int64),
    )
    consequences = call_consequences(annotations.transcripts, snvs([variant]))
    table = stopgain_features(annotations, consequences, tallies, np.array([False]))
    return {name: value for name, (value,) in table.columns.items()}


@pytest.mark.parametrize("minus", [False, True])
def test_stopgain_features_average_over_isoforms(tmp_path, minus):
    gtf = toy.gtf_text("T1", toy.FULL, minus) + toy.gtf_text("T2", toy.SHORT, minus)
    annotations = Annotations(toy.build(tmp_path, gtf, minus))
    # AAA to TAA. The coding sequences are 24 and 9 bases, and their last exons start at 23 and 8.
    assert stopgain_row(annotations, toy.variant(9, "T", minus)) == pytest.approx(
        {
            **dict.fromkeys(["homozygous", "on_x", "on_y", "stop_tag", "stop_tga"], 0),
            **dict.fromkeys(["monoclass_transcript", "monoclass_exon", "spliced_out"], 0),
            "on_autosome": 1,
            "stop_taa": 1,
            "from_cds_start": 3,
            "from_cds_end": (21 + 6) / 2,
            "relative_cds_position": (3 / 24 + 3 / 9) / 2,
            "from_exon_start": 3,
            "from_exon_end": 4,
            "relative_exon_position": 3 / 8,
            "exon_length": 8,
            "exon_number": 1,
            "exon_count": (4 + 2) / 2,
            "to_last_junction": ((22 - 3) + (7 - 3)) / 2,
            "nmd_share": 0,
            "to_next_start_codon": (4 + -1) / 2,  # TGG CAT GCA, and none.
        }
    )
    assert stopgain_row(annotations, toy.variant(27, "T", minus))["spliced_out"]


def test_monoclass_leaves_out_the_variant_itself(tmp_path):
    annotations = Annotations(toy.build(tmp_path))
    first, same_exon, other_exon = toy.variant(9, "T"), toy.variant(13, "A"), toy.variant(27, "T")

    def flags(training):
        row = stopgain_row(annotations, first, training)
        return row["monoclass_transcript"], row["monoclass_exon"]

    assert flags({first: (PATHOGENIC, 0)}) == (False, False)
    assert flags({first: (BENIGN, 1), same_exon: (PATHOGENIC, 0)}) == (True, True)
    assert flags({other_exon: (PATHOGENIC, 0)}) == (True, False)
    assert flags({same_exon: (PATHOGENIC, 0), other_exon: (BENIGN, 1)}) == (False, True)


def test_observed_over_expected_ranks_summed_allele_counts(tmp_path):
    gtf = "".join(toy.gtf_text(f"T{c}", toy.FULL, chrom=c, gene=f"G{c}") for c in "1234")
    expected = np.array([10, 1, 1, np.nan])
    annotations = Annotations(
        toy.build(tmp_path, gtf, chroms="1234"), constraint=Constraint(expected, expected)
    )
    counts = {(9, "1"): 4, (27, "1"): 26, (9, "2"): 2, (9, "4"): 9}  # o/e: 3, 2, 0, unknown.
    training = {toy.variant(p, "T", chrom=c): (BENIGN, n) for (p, c), n in counts.items()}
    ranks = [stopgain_row(annotations, toy.variant(13, "A", chrom=c), training) for c in "1234"]
    for feature in ("gene_oe", "transcript_oe"):
        assert [row[feature] for row in ranks] == pytest.approx([200 / 3, 100 / 3, 0, 50])


def test_missense_imputes_single_gaps_and_skips_variants_without_a_row(tmp_path):
    transcripts = toy.build(tmp_path)
    consequences = call_consequences(transcripts, snvs(toy.variant(12, alt) for alt in "ACG"))
    keys = score_keys(consequences.snv, consequences.ref_residue, consequences.alt_residue)
    values = np.array([[np.nan, np.nan, np.nan, 0.5], [np.nan] * 4], dtype=np.float32)
    scores = Scores(np.array(["sift", "cadd", "gerp", "mpc"]), np.ones(4), keys[:2], values)

    table = missense_features(Annotations(transcripts, scores=scores), consequences)
    assert table.variant.tolist() == [0]
    # W to R is 2 in PAM250 and -3 in BLOSUM62.
    np.testing.assert_array_equal(table.matrix(), [[2, -3, 0, 99, np.nan, 0.5]])

    needed = replace(scores, names=np.array(["alphamissense", "cadd", "gerp", "mpc"]))
    assert not Annotations(transcripts, scores=needed).covers(consequences).any()


def test_published_zygosity():
    cases = [
        # Chromosome, pathogenic, benign, has a homozygote; then (homozygous, pathogenic) rows.
        ("1", True, False, False, [(False, True)]),
        ("2", False, True, False, [(False, False)]),
        ("3", False, True, True, [(True, False)]),
        ("4", True, True, False, [(True, True), (False, False)]),
        ("5", True, True, True, [(True, True)]),
        ("X", True, True, False, [(True, True)]),
    ]
    variants = pd.DataFrame(
        cases, columns=["snv", "pathogenic", "benign", "has_homozygote", "rows"]
    )
    variants["snv"] = snvs((chrom, 5_000_000, "A", "C") for chrom in variants["snv"])
    rows = published_rows(variants, "GRCh38")
    assert list(zip(rows["homozygous"], rows["pathogenic"], strict=True)) == [
        row for *_, expected in cases for row in expected
    ]
