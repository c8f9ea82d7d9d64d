"""Splits, and that no label reaches a place where it could flatter a result."""

import json

import numpy as np
import pandas as pd
import pytest
import toy
from helpers import snvs, write_vcf
from sklearn.metrics import roc_auc_score

from varcap.datasets.build import build_dataset
from varcap.datasets.splits import link_groups
from varcap.errors import InputError
from varcap.models.fit import fit_fold
from varcap.models.learner import Learner
from varcap.reference.annotations import Annotations
from varcap.reference.consequences import CLASSES, call_consequences

both_classes = pytest.mark.parametrize("variant_class", CLASSES)


def summary(results, variant_class):
    return json.loads((results / "model" / variant_class / "summary.json").read_text())


def stores(results, variant_class):
    return [results / "reference" / name for name in summary(results, variant_class)["stores"]]


def learner(results, variant_class, threads=1):
    annotations = Annotations.load(stores(results, variant_class))
    return Learner(variant_class, annotations, summary(results, variant_class)["model"], 1, threads)


def dataset(results, variant_class):
    return pd.read_parquet(results / "datasets" / f"{variant_class}.parquet")


def test_groups_link_through_a_variant_in_two_genes():
    groups = link_groups(4, np.array([0, 1, 1, 2, 3]), np.array([7, 7, 8, 8, 9]))
    assert groups[0] == groups[1] == groups[2] != groups[3]


@both_classes
@pytest.mark.parametrize("by", ["codon", "gene", "gene_folds", "files"])
def test_no_codon_or_gene_stands_on_both_sides(results, tmp_path, variant_class, by):
    labels = [
        {"path": results / f"simulated/{name}.vcf.gz", "format": name, "use": "any"}
        for name in ("clinvar", "population")
    ]
    if by == "files":
        predicted = pd.read_csv(results / f"tables/predictions_{variant_class}.tsv.gz", sep="\t")
        # By alternative base, which cuts through codons.
        rows = predicted.loc[predicted["alt"] == "A", ["chrom", "pos", "ref", "alt"]].to_numpy()
        path = write_vcf(tmp_path / "test.vcf", rows)
        labels.append({"path": path, "format": "population", "use": "test"})
    split = {"by": by, "test_share": 0.3, "folds": 3}
    folders = stores(results, variant_class)
    build_dataset(variant_class, labels, 0.01, split, 1, folders, tmp_path / "d", tmp_path / "f")

    variants = pd.read_parquet(tmp_path / "d")
    changes = call_consequences(Annotations.load(folders).transcripts, variants["snv"].to_numpy())
    changes = changes.only(CLASSES[variant_class])
    unit = changes.gene if by.startswith("gene") else changes.codon
    fold, tested = (variants[name].to_numpy()[changes.variant] for name in ("fold", "tested"))
    assert len(set(fold[tested])) == (3 if by == "gene_folds" else 1)
    for number in set(fold[tested]):
        assert set(unit[tested & (fold == number)]).isdisjoint(unit[fold != number])


def toy_dataset(folder, files):
    toy.build(folder).save(folder / "transcripts")
    labels = []
    for number, (file_format, use, rows) in enumerate(files):
        meta = ["##INFO=<ID=CLNSIG,Number=.>"] if file_format == "clinvar" else []
        rows = [(*toy.variant(position, alt), info) for position, alt, info in rows]
        path = write_vcf(folder / f"{number}.vcf", rows, meta)
        labels.append({"path": path, "format": file_format, "use": use})
    arguments = (0.01, {"by": "files"}, 1, [folder / "transcripts"], folder / "d", folder / "f")
    build_dataset("missense", labels, *arguments)
    return pd.read_parquet(folder / "d").set_index("snv"), pd.read_parquet(folder / "f")


def test_labels_merge_across_files(tmp_path):
    pathogenic = [(p, "C", "CLNSIG=Pathogenic") for p in (9, 12, 24, 36, 36)]
    population = [(24, "C", "AF=0.2"), (22, "C", "AF=0.001")]
    tested = [(9, "C", "."), (13, "C", ".")]
    variants, funnel = toy_dataset(
        tmp_path,
        [
            ("clinvar", "any", pathogenic),
            ("population", "any", population),
            ("population", "test", tested),
        ],
    )
    assert variants.loc[snvs([toy.variant(9, "C")])[0], ["pathogenic", "tested"]].all()
    assert funnel[["source", "outcome", "alleles"]].to_numpy().tolist() == [
        ["0.vcf", "common", 1],
        ["0.vcf", "repeated", 1],
        ["0.vcf", "test", 1],
        ["0.vcf", "too_close_to_test", 1],
        ["0.vcf", "train", 1],
        ["1.vcf", "common", 1],
        ["1.vcf", "train", 1],
        ["2.vcf", "test", 2],
    ]


def test_a_side_with_one_label_is_refused(tmp_path):
    files = [
        ("clinvar", "any", [(9, "C", "CLNSIG=Pathogenic")]),
        ("population", "test", [(13, "C", ".")]),
    ]
    with pytest.raises(InputError, match="the test set has 0 pathogenic and 1 benign"):
        toy_dataset(tmp_path, files)


@both_classes
def test_test_labels_change_neither_scores_nor_bundle(results, tmp_path, variant_class):
    variants = dataset(results, variant_class)
    flipped = variants["pathogenic"] ^ variants["tested"]
    variants = variants.assign(
        pathogenic=flipped, benign=variants["benign"].mask(variants["tested"], ~flipped)
    )
    variants.to_parquet(tmp_path / "flipped")
    model, folders = summary(results, variant_class)["model"], stores(results, variant_class)
    fit_fold(
        variant_class,
        "0",
        model,
        3,
        1,
        1,
        tmp_path / "flipped",
        folders,
        tmp_path / "fit",
        tmp_path / "p",
    )

    shipped = results / "model" / variant_class
    files = [path.relative_to(shipped) for path in shipped.rglob("*.*")]
    assert len(files) >= 3
    for file in files:
        assert (tmp_path / "fit" / file).read_bytes() == (shipped / file).read_bytes()
    before, after = (
        pd.read_parquet(path).query("protocol == 'label_blind'")
        for path in (results / "fits" / variant_class / "0.parquet", tmp_path / "p")
    )
    assert (before["pathogenic"] != after["pathogenic"]).all()
    assert before["score"].tolist() == after["score"].tolist()


def test_a_training_rows_features_do_not_depend_on_its_own_label(results):
    variants = dataset(results, "stopgain")
    row = variants.index[variants["pathogenic"] & ~variants["benign"]][0]
    relabelled = variants.copy()
    relabelled.loc[row, ["pathogenic", "benign", "allele_count"]] = [False, True, 100_000]
    before, after = map(learner(results, "stopgain").training_tables, (variants, relabelled))
    same_labels, same_features = np.transpose(
        [
            (np.array_equal(old_labels, new_labels), np.array_equal(old.matrix(), new.matrix()))
            for (old, old_labels), (new, new_labels) in zip(before, after, strict=True)
        ]
    )
    # Its own fold sees the new label and no new feature; for the others it is the reverse.
    assert (~same_labels).sum() == 1
    assert (same_features != same_labels).all()


@both_classes
def test_shuffled_labels_fall_to_chance_and_true_ones_do_not(results, variant_class):
    variants = dataset(results, variant_class)
    shuffled = variants.copy()
    labels = ["pathogenic", "benign", "allele_count", "has_homozygote"]
    shuffled[labels] = variants[labels].sample(frac=1, random_state=0).reset_index(drop=True)

    def auroc(rows):
        fitter, test = learner(results, variant_class), rows[rows["tested"]]
        scores = fitter.score(fitter.fit(rows[~rows["tested"]]), test)
        return roc_auc_score(test["pathogenic"], scores)

    assert auroc(variants) > 0.75
    assert auroc(shuffled) == pytest.approx(0.5, abs=0.1)


def test_too_few_pathogenic_variants_dismiss_nothing(results, tmp_path):
    variants = dataset(results, "missense")
    variants[~variants["pathogenic"] | (variants["pathogenic"].cumsum() <= 58)].to_parquet(
        tmp_path / "few"
    )
    model, folders = summary(results, "missense")["model"], stores(results, "missense")
    fit_fold(
        "missense",
        "all",
        model,
        3,
        1,
        1,
        tmp_path / "few",
        folders,
        tmp_path / "fit",
        tmp_path / "p",
    )
    assert json.loads((tmp_path / "fit/summary.json").read_text())["threshold"] == 0
