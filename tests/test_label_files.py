import gzip

import numpy as np
import pysam
import pytest
import toy
from helpers import COLUMNS, snv, write_vcf

from varcap.datasets.labels import read_labels
from varcap.errors import InputError
from varcap.sources import vcf as vcf_module
from varcap.sources.alleles import Shape, split_alleles
from varcap.sources.clinvar import clinvar_labels
from varcap.sources.population import population_labels
from varcap.sources.vcf import Vcf

CLINVAR = ['##INFO=<ID=CLNSIG,Number=.,Type=String,Description="">']


def labels(reader, path):
    vcf = Vcf(path)
    (batch,) = vcf
    return reader(vcf, batch, split_alleles(batch))


@pytest.mark.parametrize(
    ("significance", "pathogenic", "benign"),
    [
        ("Pathogenic/Likely_pathogenic", True, False),
        ("Pathogenic,_risk_factor", True, False),
        ("likely_pathogenic|drug_response", True, False),
        ("Benign/Likely_benign", False, True),
        ("Conflicting_interpretations_of_pathogenicity", False, False),
        ("Conflicting_classifications_of_pathogenicity", False, False),
        ("Uncertain_significance", False, False),
        (".;CLNSIGCONF=Pathogenic(1)", False, False),
    ],
)
def test_clinvar_classes(tmp_path, significance, pathogenic, benign):
    path = write_vcf(tmp_path / "c.vcf", [(1, 9, "A", "C", f"CLNSIG={significance}")], CLINVAR)
    row = labels(clinvar_labels, path).iloc[0]
    assert (row["pathogenic"], row["benign"]) == (pathogenic, benign)


def test_population_values_follow_their_allele(tmp_path):
    rows = [
        (1, 9, "A", "C,G", "controls_AF=0.5;AC=2,0;AN=100;nhomalt=1,0", "PASS"),
        (1, 10, "A", "C", "AC=7;AF=0.25", "RF"),
        (1, 11, "A", "C"),
    ]
    table = labels(population_labels, write_vcf(tmp_path / "p.vcf", rows))
    assert table["benign"].tolist() == [True, False, False, True]
    assert table["allele_count"].tolist() == [2, 0, 7, 1]
    assert table["has_homozygote"].tolist() == [True, False, False, False]
    np.testing.assert_array_equal(table["frequency"], [0.02, 0, 0.25, np.nan])


@pytest.mark.parametrize(
    ("file", "homozygotes"),
    [
        ("gnomad_2.1.1.exomes.grch37.vcf.bgz", "nhomalt"),
        ("gnomad_4.0.exomes.vcf.bgz", "nhomalt"),
        ("exac_r0.3.sites.multiallelic.vcf", "AC_Hom"),
    ],
)
def test_real_population_files_read_as_htslib_reads_them(specimens, file, homozygotes):
    path = specimens / "population" / file
    ours = np.concatenate(
        [
            population_labels(vcf, batch, split_alleles(batch))[["allele_count", "has_homozygote"]]
            for vcf in [Vcf(path)]
            for batch in vcf
        ]
    )
    count = "AC_Adj" if file.startswith("exac") else "AC"
    theirs = [
        (alleles, people > 0)
        for row in pysam.VariantFile(str(path))
        for alleles, people in zip(row.info[count], row.info[homozygotes], strict=True)
    ]
    assert ours.tolist() == list(map(list, theirs))


def test_a_real_clinvar_release(specimens):
    path = specimens / "clinvar/clinvar_20230710.grch37.vcf"
    classes = [
        ",".join(row.info.get("CLNSIG", ())) for row in pysam.VariantFile(str(path)) if row.alts
    ]
    table = labels(clinvar_labels, path)
    assert table["pathogenic"].any()
    assert table["pathogenic"].tolist() == [
        c.startswith(("Pathog", "Likely_path")) for c in classes
    ]
    assert table["benign"].tolist() == [c.startswith(("Benign", "Likely_ben")) for c in classes]


def test_a_file_in_the_wrong_format_is_refused(tmp_path):
    rows = [(1, 9, "A", "C", "CLNSIG=Pathogenic")]
    with pytest.raises(InputError, match="format: clinvar"):
        labels(population_labels, write_vcf(tmp_path / "c.vcf", rows, CLINVAR))
    with pytest.raises(InputError, match="declares no CLNSIG"):
        labels(clinvar_labels, write_vcf(tmp_path / "p.vcf", rows))


def test_every_allele_of_a_label_file_is_accounted_for(tmp_path):
    rows = [
        ("chr1", 9, "A", "C,T,AG", "CLNSIG=Pathogenic"),
        ("1", 10, "C", "G", "CLNSIG=Benign"),
        ("1", 10, "A", "G", "CLNSIG=Uncertain_significance"),
    ]
    path = write_vcf(tmp_path / "c.vcf", rows, CLINVAR)
    table, dropped = read_labels(path, "clinvar", "missense", toy.build(tmp_path))
    assert table["snv"].tolist() == [snv(1, 9, "A", "C")]
    assert dropped == dict.fromkeys(
        ["not_an_snv", "other_consequence", "ref_mismatch", "unclassified_or_filtered"], 1
    )


def test_allele_shapes(tmp_path):
    rows = [(1, 5, "cat", "CGT,C,GAA,*,<DEL>,CNT,CAT,C[2:5["), (1, 9, "A", ".")]
    (batch,) = Vcf(write_vcf(tmp_path / "a.vcf", rows))
    alleles = split_alleles(batch)
    assert alleles.shape.tolist() == [Shape.SNV, Shape.INDEL, Shape.MNV, *[Shape.OTHER] * 5]
    assert alleles.snv[0] == snv(1, 6, "A", "G")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("chrom,pos\n1,2\n", "not a VCF"),
        (f"{COLUMNS}\n1\t5\t.\tA\n", "has 4 columns, but the header has 8"),
        (f"{COLUMNS}\n1\t5.5\t.\tA\tC\t.\t.\t.\n", "not a whole number"),
        (f"{COLUMNS}\n1\t{2**40}\t.\tA\tC\t.\t.\t.\n", "not between"),
    ],
)
def test_a_malformed_vcf_is_named(tmp_path, text, cause):
    (tmp_path / "bad.vcf").write_text(text)
    with pytest.raises(InputError, match=rf"bad\.vcf: .*{cause}"):
        list(Vcf(tmp_path / "bad.vcf"))


def test_an_endless_line_is_refused(tmp_path):
    (tmp_path / "long.vcf").write_text("#" * (vcf_module.MAX_LINE_CHARACTERS + 1_000_000))
    with pytest.raises(InputError, match="a line is over 64,000,000 characters"):
        Vcf(tmp_path / "long.vcf")


def test_truncated_compression_is_refused(tmp_path):
    plain = write_vcf(tmp_path / "a.vcf", [(1, position, "A", "C") for position in range(1, 999)])
    pysam.tabix_compress(str(plain), str(tmp_path / "a.bgz"))
    cut_between_blocks = (tmp_path / "a.bgz").read_bytes()[:-28]
    for damaged in (cut_between_blocks, gzip.compress(plain.read_bytes())[:-100]):
        (tmp_path / "cut.vcf.gz").write_bytes(damaged)
        with pytest.raises(InputError, match=r"cut\.vcf\.gz: the file is truncated"):
            list(Vcf(tmp_path / "cut.vcf.gz"))
