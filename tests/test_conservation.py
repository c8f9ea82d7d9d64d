"""Alignments and per-base tracks, from the file to the features."""

import numpy as np
import pandas as pd
import pyBigWig
import pytest
import toy
from helpers import read_lines, snvs

from varcap.coordinates import pack_sites, position_of
from varcap.errors import InputError
from varcap.features.alignment import alignment_features
from varcap.features.structure import conservation_features
from varcap.genetic_code import RESIDUES
from varcap.reference.annotations import Annotations
from varcap.reference.build_alignment import build_alignment, read_alignment
from varcap.reference.build_track import read_track
from varcap.reference.consequences import Effect, call_consequences
from varcap.sources.bigwig import BigWig

both_strands = pytest.mark.parametrize("minus", [False, True])


def toy_alignment(path, minus=False, human=("MKW", "HA", "QY")):
    """The toy gene's first three exons. W belongs to the first of them, and Q to the third."""
    others = {
        "mouse": ("MKR", "HA", "RY"),
        "frog": ("MKZ", "--", "QY"),
        "fish": ("MKX", "HA", "-Y"),
    }
    text = ""
    for exon, (bounds, frames) in enumerate(
        [((6, 13), "0 2"), ((20, 27), "2 1"), ((34, 38), "1 0")]
    ):
        start, end = sorted(toy.place(position, minus) for position in bounds)
        location = f"chr1:{start}-{end}{'-' if minus else '+'}"
        for name, residues in {"hg38": human, **others}.items():
            text += f">NM_1_{name}_{exon + 1}_3 {len(residues[exon])} {frames} {location}\n"
            text += f"{residues[exon]}\n"
            location = ""
        text += "\n"
    path.write_text(text)
    return path


@both_strands
def test_alignment_features_of_split_codons(tmp_path, minus):
    alignment = read_alignment(toy_alignment(tmp_path / "a.fa", minus))
    variants = [toy.variant(12, "C", minus), toy.variant(27, "G", minus)]  # W>R and Q>E
    changes = call_consequences(toy.build(tmp_path, minus=minus), snvs(variants))
    features = alignment_features(alignment, changes)
    assert {name: values.tolist() for name, values in features.items()} == {
        "aligned_mouse": [1, 1],
        "aligned_frog": [1, 1],
        "aligned_fish": [0, 0],
        "has_ref_mouse": [0, 0],
        "has_ref_frog": [0, 1],
        "has_ref_fish": [0, 0],
        "has_alt_mouse": [1, 0],
        "has_alt_frog": [0, 0],
        "has_alt_fish": [0, 0],
        "distinct_residues": [2, 2],
    }


def test_a_codon_whose_human_residue_differs_is_not_covered(tmp_path):
    transcripts = toy.build(tmp_path)
    alignment = read_alignment(toy_alignment(tmp_path / "a.fa", human=("MKC", "HA", "QY")))
    changes = call_consequences(transcripts, snvs([toy.variant(12, "C"), toy.variant(9, "C")]))
    assert Annotations(transcripts, alignment).covers(changes).tolist() == [False, True]


def test_an_alignment_of_other_proteins_is_refused(tmp_path):
    toy.build(tmp_path).save(tmp_path / "transcripts")
    path = toy_alignment(tmp_path / "a.fa", human=("PPP", "PP", "PP"))
    with pytest.raises(InputError, match=r"a\.fa: wrong genome build"):
        build_alignment(path, tmp_path / "transcripts", tmp_path / "out")


def test_an_alignment_that_is_cut_short_is_refused(tmp_path):
    path = toy_alignment(tmp_path / "a.fa")
    path.write_text(path.read_text().rstrip()[:-1])
    with pytest.raises(InputError, match="not every species has 2 residues"):
        read_alignment(path)


def test_ucscs_own_file(specimens):
    path = specimens / "ucsc/hg19.knownGene.exonAA.fa"
    alignment = read_alignment(path)
    assert (len(alignment.species), alignment.species[0]) == (99, "panTro4")
    # OR4F5 is one exon, on chr1 from 69091.
    lines = read_lines(path)
    header = next(i for i, line in enumerate(lines) if "chr1:69091-70008+" in line)
    rows = np.flatnonzero(np.isin(position_of(alignment.keys >> 6), range(69092, 70008, 3)))
    chimp = "".join(RESIDUES[code] for code in alignment.residues[rows, 0])
    assert chimp == lines[header + 3].replace("Z", "*")


def write_bigwig(path, values, length=None):
    with pyBigWig.open(str(path), "w") as file:
        file.addHeader([("chr1", length or len(toy.LOCUS))])
        positions = sorted(values)
        starts = [position - 1 for position in positions]
        file.addEntries("chr1", starts, values=[float(values[p]) for p in positions], span=1)
    return path


@both_strands
def test_region_means_skip_introns_unknown_bases_and_the_variant(tmp_path, minus):
    known = [position for position in range(1, 53) if position not in (7, 22)]
    path = write_bigwig(tmp_path / "t.bw", {toy.place(p, minus): p for p in known})
    transcripts = toy.build(tmp_path, minus=minus)
    stops = call_consequences(transcripts, snvs([toy.variant(27, "T", minus)]))
    features = conservation_features("x", read_track(path, transcripts), transcripts, stops)
    assert {name: value for name, (value,) in features.items()} == pytest.approx(
        {
            "x_exon": np.mean([20, 21, 23, 24, 25, 26, 27]),
            "x_upstream": np.mean([6, 8, 9, 10, 11, 12, 13, 20, 21, 23, 24, 25, 26]),
            "x_downstream": np.mean([34, 35, 36, 37, 38, 39, 40, 47]),
        }
    )


def test_a_transcript_without_any_value_is_not_covered(tmp_path):
    gtf = toy.gtf_text("T1", toy.FULL) + toy.gtf_text("T2", toy.FULL, chrom="2", gene="G2")
    transcripts = toy.build(tmp_path, gtf, chroms="12")
    track = read_track(write_bigwig(tmp_path / "t.bw", {6: 1}), transcripts)
    changes = call_consequences(transcripts, snvs(toy.variant(9, "C", chrom=c) for c in "12"))
    assert Annotations(transcripts, phylop=track).covers(changes).tolist() == [True, False]


def test_a_bad_bigwig_is_named(tmp_path):
    transcripts = toy.build(tmp_path)
    with pytest.raises(InputError, match="it looks like GRCh37"):
        read_track(write_bigwig(tmp_path / "t.bw", {6: 1}, 249250621), transcripts)
    (tmp_path / "t.bw").write_text("fixedStep chrom=chr1 start=1 step=1\n")
    with pytest.raises(InputError, match=r"t\.bw: not a bigWig"):
        read_track(tmp_path / "t.bw", transcripts)


def test_a_real_bigwig_gives_the_values_that_dbnsfp_prints(shared, specimens):
    column = "phyloP100way_vertebrate"
    rows = pd.read_csv(
        shared / "data/missense/dbNSFP4.2a.MSH2_TP53.tsv.gz",
        sep="\t",
        usecols=["#chr", "pos(1-based)", column],
    )
    sites = pack_sites(rows["#chr"].to_numpy(), rows["pos(1-based)"].to_numpy())
    values = BigWig(specimens / "ucsc/phyloP100way.sparse.bw").values(sites, sites + 1)
    known = ~np.isnan(values)
    assert known.sum() > 1000
    np.testing.assert_allclose(values[known], rows.loc[known, column], atol=1e-5)


def test_the_real_100_way_alignment_covers_a_real_gene(shared, real_transcripts):
    alignment = read_alignment(shared / "data/reference/hg38.100way_arrhythmia.exonAA.fa.gz")
    # KCNQ1 A341V, on the plus strand, and KCNH2 A561V, on the minus strand.
    variants = snvs([(11, 2583535, "C", "T"), (7, 150951711, "G", "A")])
    changes = call_consequences(real_transcripts, variants).only(Effect.MISSENSE).distinct_changes()
    assert [RESIDUES[code] for code in changes.ref_residue] == ["A", "A"]
    assert (alignment.rows(changes) >= 0).all()
    assert alignment_features(alignment, changes)["has_ref_mm10"].all()
