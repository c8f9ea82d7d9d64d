import gzip
import json
import resource
import shutil
import subprocess
from dataclasses import replace

import cyvcf2
import numpy as np
import pandas as pd
import pysam
import pytest
import toy
from helpers import COLUMNS, ROOT, VARCAP, read_lines, snvs, write_vcf

from varcap.coordinates import position_of
from varcap.errors import InputError
from varcap.models.bundle import Bundle, ClassModel, load_bundle
from varcap.models.classifier import Classifier
from varcap.reference.annotations import Annotations
from varcap.reference.consequences import CLASSES, call_consequences
from varcap.reference.scores import Scores, score_keys
from varcap.scoring.annotate import score_vcf
from varcap.scoring.calls import call_snvs


def varcap_info(path):
    """Our fields of each row, without their prefix."""
    infos = [line.split("\t")[7].split(";") for line in read_lines(path) if line[0] != "#"]
    return [dict(item[7:].split("=") for item in info if "VARCAP_" in item) for info in infos]


@pytest.fixture
def score(results, tmp_path):
    def run(source, output="out.vcf"):
        if isinstance(source, list):
            source = write_vcf(tmp_path / "in.vcf", source)
        score_vcf(source, results / "model", tmp_path / output, 1)
        return tmp_path / output

    return run


def held_out(results, variant_class, protocol="label_blind"):
    rows = pd.read_csv(results / f"tables/predictions_{variant_class}.tsv.gz", sep="\t")
    rows = rows[rows["protocol"] == protocol].reset_index()
    return rows, rows[["chrom", "pos", "ref", "alt"]].to_numpy().tolist()


@pytest.mark.parametrize(
    ("variant_class", "protocol", "field"),
    [
        ("missense", "label_blind", "SCORE"),
        ("stopgain", "label_blind", "HET"),
        ("stopgain", "biallelic", "SCORE"),
    ],
)
def test_scoring_gives_the_scores_that_were_evaluated(
    results, score, variant_class, protocol, field
):
    rows, variants = held_out(results, variant_class, protocol)
    info = pd.DataFrame(varcap_info(score(variants)))
    np.testing.assert_allclose(info[field].astype(float), rows["score"], rtol=1e-5)
    assert set(info["CLASS"]) == {variant_class}
    assert set(info["CALL"]) == {"keep", "dismiss"}
    is_low = info["SCORE"].astype(float).to_numpy() < rows["threshold"]
    assert ((info["CALL"] == "dismiss") == (is_low & info["NOTE"].isna())).all()


def test_each_allele_scores_as_it_does_alone(results, score):
    chrom, pos, ref, alt = held_out(results, "missense")[1][0]
    padded = f"chr{chrom}", pos - 1, f"N{ref}", f"*,N{alt},N"
    alone, together = varcap_info(score([(chrom, pos, ref, alt), padded]))
    assert together["SCORE"] == f".,{alone['SCORE']},."
    assert together["CALL"] == f"unscored,{alone['CALL']},unscored"
    assert together["REASON"] == "not_a_sequence,.,indel"


def test_what_cannot_be_scored_has_a_reason(results, score):
    chrom, pos, ref, alt = held_out(results, "missense")[1][0]
    rows = {
        "ref_mismatch": (chrom, pos, alt, ref),
        "mnv": (chrom, pos, f"{ref}A", f"{alt}C"),
        "outside_cds": (chrom, 1, "A", "C"),
        "mitochondrial": ("chrM", pos, ref, alt),
        "unknown_contig": ("chr1_KI270706v1_random", pos, ref, alt),
    }
    assert varcap_info(score(list(rows.values()))) == [
        {"CALL": "unscored", "REASON": reason} for reason in rows
    ]


def test_everything_but_info_passes_through_unchanged(results, tmp_path, score):
    chrom, pos, ref, alt = held_out(results, "stopgain")[1][0]
    lines = [
        "##fileformat=VCFv4.2",
        "##note=caf\udce9",  # Latin-1.
        f"{COLUMNS}\tFORMAT\tone\ttwo words",
        f"{chrom}\t{pos}\trs1\t{ref}\t{alt}\t123456.78\tq;r\tX=0.10;F\tGT:AD\t0|1:1,2\t.",
        f"{chrom}\t{pos}\trs1\t{ref}\t.\t.\t.\t.\tGT\t0/0\t./.",
    ]
    (tmp_path / "in.vcf").write_text("\n".join(lines), errors="surrogateescape")
    output = score(tmp_path / "in.vcf").read_text(errors="surrogateescape").splitlines()
    scored = output[-2].split("\t")
    scored[7], added = scored[7].split(";VARCAP_", 1)
    assert "HOM=" in added
    assert [*output[:2], output[-3], "\t".join(scored), output[-1]] == lines


def test_htslib_reads_the_output_and_it_says_simulated(results):
    vcf = cyvcf2.VCF(str(results / "scored/exome1.vcf.gz"))
    assert "##varcap_data=simulated" in vcf.raw_header
    rows = list(vcf)
    assert len(rows) == sum(
        line[0] != "#" for line in read_lines(results / "simulated/exome1.vcf.gz")
    )
    stopgains = [row.INFO for row in rows if row.INFO.get("VARCAP_CLASS") == "stopgain"]
    assert stopgains
    assert all(0 < i["VARCAP_HET"] <= i["VARCAP_HOM"] == i["VARCAP_SCORE"] < 1 for i in stopgains)


def test_every_form_of_a_file_scores_alike(results, tmp_path, score):
    scored = results / "scored/exome1.vcf.gz"
    text = gzip.decompress((results / "simulated/exome1.vcf.gz").read_bytes())
    (tmp_path / "windows.vcf").write_bytes(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n\r\n"))
    (tmp_path / "plain.vcf").write_bytes(text)
    pysam.tabix_compress(str(tmp_path / "plain.vcf"), str(tmp_path / "a.vcf.bgz"))
    for source in (tmp_path / "windows.vcf", tmp_path / "a.vcf.bgz", scored):
        assert read_lines(score(source)) == read_lines(scored)

    plain = pysam.VariantFile(str(tmp_path / "plain.vcf"))
    with pysam.VariantFile(str(tmp_path / "a.bcf"), "wb", header=plain.header) as binary:
        for row in plain:
            binary.write(row)
    assert varcap_info(score(tmp_path / "a.bcf")) == varcap_info(scored)


@pytest.mark.parametrize("one_row_a_batch", [False, True])
@pytest.mark.parametrize(
    ("genotypes", "note"),
    [
        (["0/1\t0/0", "1|0\t0/0"], "shares_codon"),
        (["0/0\t1", "0/0\t./1"], "shares_codon"),
        (["0/1\t0/0", "0/0\t1/1"], None),
        (["0/1\t0/0", "0/.\t./."], None),
    ],
)
def test_two_snvs_in_one_persons_codon_are_kept(
    results, tmp_path, score, monkeypatch, one_row_a_batch, genotypes, note
):
    variants = held_out(results, "missense")[1]
    dismissed = [info["CALL"] == "dismiss" for info in varcap_info(score(variants))]
    chrom, pos, ref, alt = variants[dismissed.index(True)]
    transcripts = load_bundle(results / "model").transcripts
    index = call_consequences(transcripts, snvs([(chrom, pos, ref, alt)])).index[:1]
    index += (index + 1) % 3 - index % 3
    owner = transcripts.transcript_at(index)
    (base,) = transcripts.forward_base(index, owner)
    neighbour = position_of(transcripts.site_at(index))[0], "ACGT"[base], "CGTA"[base]

    lines = [f"{COLUMNS}\tFORMAT\ta\tb"]
    for (at, old, new), pair in zip([(pos, ref, alt), neighbour], genotypes, strict=True):
        samples = "\t".join(f"{genotype}:1" for genotype in pair.split("\t"))
        lines.append(f"{chrom}\t{at}\t.\t{old}\t{new}\t.\t.\t.\tGT:DP\t{samples}")
    (tmp_path / "pair.vcf").write_text("\n".join(lines))
    if one_row_a_batch:
        monkeypatch.setattr("varcap.sources.vcf._text_chunks", lambda _: ([row] for row in lines))
    first, _ = varcap_info(score(tmp_path / "pair.vcf"))
    assert (first["CALL"], first.get("NOTE")) == ("keep" if note else "dismiss", note)


def test_a_header_alone_is_no_error(score):
    assert read_lines(score([]))[-1] == COLUMNS


def test_another_genome_is_refused_and_old_output_survives(results, tmp_path, score):
    (tmp_path / "out.vcf").write_text("earlier")
    swapped = [(chrom, pos, alt, ref) for chrom, pos, ref, alt in held_out(results, "missense")[1]]
    cases = [
        (swapped, [], "coding sites differ"),
        ([(1, 150_000_000, "A", "C")], [], "past the chromosome's end"),
        ([], ["##contig=<ID=chr1,length=248956422>"], "looks like GRCh38"),
        ([], ["##reference=file:///data/ucsc.hg19.fasta"], "looks like GRCh37"),
    ]
    for rows, meta, cause in cases:
        with pytest.raises(InputError, match=f"{cause}.*genome is simulated"):
            score(write_vcf(tmp_path / "in.vcf", rows, meta))
    assert (tmp_path / "out.vcf").read_text() == "earlier"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.vcf", "out.vcf"]


@pytest.mark.parametrize("name", ["out.vcf", "out.vcf.gz"])
def test_a_full_disk_leaves_no_output(results, tmp_path, name):
    finished = subprocess.run(
        [
            VARCAP,
            "score",
            results / "simulated/exome1.vcf.gz",
            "--model",
            results / "model",
            "-o",
            tmp_path / name,
        ],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
        capture_output=True,
        text=True,
    )
    assert finished.returncode == 1
    assert f"varcap: error: {tmp_path / name}: cannot write it" in finished.stderr
    assert not list(tmp_path.iterdir())


class Fixed:
    """Stands in for a classifier, to test the rules that turn scores into calls."""

    def __init__(self, effect, heterozygous, homozygous=None):
        self.effect, self.scores = effect, (heterozygous, homozygous or heterozygous)

    tallies = True
    zygosity_scores = Classifier.zygosity_scores

    def score(self, annotations, consequences, homozygous, threads):
        changes = consequences.only(self.effect)
        scores = np.full(len(homozygous), np.nan)
        scores[changes.variant[annotations.covers(changes)]] = self.scores[int(homozygous[0])]
        return scores


TWO_FRAMES = (
    "CCCCC"
    + "ATG"
    + "CAT"
    + "GCA"
    + "AAA"
    + "TAC"
    + "AAA" * 2
    + "TTA"
    + "AAA" * 2
    + "TAA"
    + "C" * 14
)
ONE_EXON = {"exon": [(3, 50)], "CDS": [(6, 35)], "start_codon": [(6, 8)], "stop_codon": [(36, 38)]}
SHIFTED = {
    "exon": [(3, 50)],
    "CDS": [(10, 27)],
    "start_codon": [(10, 12)],
    "stop_codon": [(28, 30)],
}


@pytest.fixture
def call(tmp_path):
    """Two isoforms in different frames: M H A K Y K K L K K *, and M Q N T K N * from base 10."""
    gtf = toy.gtf_text("T1", ONE_EXON) + toy.gtf_text("T2", SHIFTED)
    transcripts = toy.build(tmp_path, gtf, locus=TWO_FRAMES)

    def run(position, alt, missense=(0.1,), stopgain=(0.1,), known=False, covered_isoforms=None):
        variants = snvs([toy.variant(position, alt, locus=TWO_FRAMES)])
        consequences = call_consequences(transcripts, variants)
        annotations = Annotations(transcripts)
        if covered_isoforms is not None:
            rows = consequences[np.arange(covered_isoforms)]
            keys = score_keys(rows.snv, rows.ref_residue, rows.alt_residue)
            scores = Scores(np.array(["sift"]), np.ones(1), keys, np.ones((len(keys), 1)))
            annotations = replace(annotations, scores=scores)
        models = {
            name: ClassModel(
                Fixed(CLASSES[name], *scores), annotations, 0.5, variants[: int(known)]
            )
            for name, scores in {"missense": missense, "stopgain": stopgain}.items()
            if scores
        }
        calls = call_snvs(
            Bundle("toy", "", transcripts, models), variants, consequences, np.array([False]), 1
        )
        return f"{calls.call[0]} {calls.reason[0]}{calls.note[0]}".strip()

    return run


def test_a_variant_is_dismissed_only_if_all_its_consequences_are(call):
    assert call(19, "G") == "dismiss"  # Y to C, and T to A.
    assert call(19, "G", missense=(0.5,)) == "keep"
    assert call(19, "G", covered_isoforms=1) == "keep other_consequence"
    assert call(20, "A") == "dismiss"  # Y to stop, and T to K.
    assert call(20, "A", missense=(0.9,)) == "keep other_consequence"
    assert call(20, "A", missense=None) == "keep other_consequence"
    assert call(10, "G") == "keep other_consequence"  # H to R, and a lost start.


def test_other_reasons_to_keep(call):
    assert call(20, "A", stopgain=(0.1, 0.9)) == call(20, "A", stopgain=(0.9, 0.1)) == "keep"
    assert call(19, "G", known=True) == "keep known_pathogenic"
    assert call(33, "C") == "keep near_exon_edge"
    assert call(19, "G", covered_isoforms=0) == "unscored no_scores"
    assert call(20, "A", stopgain=None) == "unscored no_model"
    assert call(35, "G") == "unscored synonymous"
    assert call(6, "G") == "unscored start_lost"
    assert call(36, "G") == "unscored stop_lost"


def test_a_damaged_or_later_bundle_is_refused(results, tmp_path):
    with pytest.raises(InputError, match="not a varcap bundle"):
        load_bundle(results)
    bundle = shutil.copytree(results / "model", tmp_path / "moved")
    assert load_bundle(bundle).name == "small"

    summary = bundle / "missense/summary.json"
    summary.write_text(summary.read_text().replace('"threshold": 0', '"threshold": 1'))
    with pytest.raises(InputError, match=r"summary\.json: its checksum is wrong"):
        load_bundle(bundle)
    (bundle / "manifest.json").write_text(json.dumps({"format_version": 2}))
    with pytest.raises(InputError, match="has format 2"):
        load_bundle(bundle)


def test_a_format_1_bundle_still_gives_its_scores(tmp_path):
    shutil.unpack_archive(
        ROOT / "tests/data/simulated_bundle_format_1.tar.xz", tmp_path, filter="data"
    )
    score_vcf(tmp_path / "scored.vcf", tmp_path / "model", tmp_path / "again.vcf", 1)
    expected = varcap_info(tmp_path / "scored.vcf")
    assert {info.get("CLASS") for info in expected} >= set(CLASSES)
    assert varcap_info(tmp_path / "again.vcf") == expected
