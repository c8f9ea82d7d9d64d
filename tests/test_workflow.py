import gzip
import json
import os
import re
import shutil

import pandas as pd
import pytest
import yaml
from helpers import ROOT, SMALL_RUN, run_workflow

from varcap.errors import InputError
from varcap.simulation.build import simulate
from varcap.simulation.layout import simulated_config
from varcap.workflow import steps
from varcap.workflow.config import resolve_config

REFERENCE = {"assembly": "GRCh38", "genome": __file__, "annotation": __file__}
LABELS = [{"path": __file__, "format": "clinvar"}]
REAL = {"reference": REFERENCE, "missense": {"labels": LABELS}}


def resolve(config):
    return resolve_config(config, ROOT / "config/schema.yaml", "my.yaml")


def table(results, name):
    return pd.read_csv(results / "tables" / name, sep="\t")


def planned_rules(folder, config):
    finished = run_workflow(folder, config, "--dry-run")
    assert finished.returncode == 0, finished.stdout
    return set(re.findall(r"^(?:local)?rule (\w+):", finished.stdout, re.MULTILINE)) - {"all"}


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        (REAL | {"sede": 1}, "'sede' was unexpected"),
        (REAL | {"stopgain": {"labels": LABELS, "model": {"tree": 1}}}, "at stopgain.model"),
        (REAL | {"name": "../elsewhere"}, "at name"),
        (REAL | {"sources": {"rvis": "gone.txt"}}, "sources.rvis names gone.txt"),
        (REAL | {"stopgain": {}}, "stopgain.labels is missing"),
        (REAL | {"stopgain": {"labels": LABELS, "split": {"by": "files"}}}, "need each other"),
        (REAL | {"simulation": {}}, "never mixes"),
        ({"simulation": {}, "sources": {"rvis": __file__}}, "never mixes"),
        ({"simulation": {"genes": 10**9}}, "greater than the maximum"),
        ({"simulation": {}, "missense": {"max_frequency": float("nan")}}, "not of type 'number'"),
        ({"reference": REFERENCE}, "give `missense`, `stopgain` or both"),
        (
            REAL
            | {"missense": {"labels": LABELS, "scores": {"path": "s", "columns": {"af": "AF"}}}},
            "'af' is not one of",
        ),
    ],
)
def test_a_bad_config_is_refused(config, cause):
    with pytest.raises(InputError, match=rf"my\.yaml: .*{cause}"):
        resolve(config)


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("benchmarks/accuracy/*.yaml")), ids=lambda p: p.stem
)
def test_the_benchmark_configs_are_valid(shared, monkeypatch, path):
    monkeypatch.chdir(ROOT)
    assert resolve(yaml.safe_load(path.read_text()))["name"] == path.stem


def test_numbers_may_arrive_as_text():
    config = resolve({"simulation": {"genes": "300"}, "missense": {"max_frequency": "1e-3"}})
    assert (config["simulation"]["genes"], config["missense"]["max_frequency"]) == (300, 0.001)


def test_a_config_file_inherits_no_simulated_data(tmp_path):
    finished = run_workflow(tmp_path, {"name": "mine"})
    assert finished.returncode != 0
    assert "give `reference` for real data" in finished.stdout
    assert not (tmp_path / "results").exists()


def test_the_recipes_have_the_papers_features(results):
    features = table(results, "features.tsv")
    assert set(features["status"]) == {"used"}
    assert features["variant_class"].value_counts().to_dict() == {"missense": 314, "stopgain": 33}


def test_every_result_says_simulated(results):
    tables = list((results / "tables").iterdir())
    assert len(tables) == 6
    for path in tables:
        assert set(table(results, path.name)["data"]) == {"simulated"}
    for variant_class in ("missense", "stopgain"):
        assert b"simulated data" in (results / f"figures/roc_{variant_class}.png").read_bytes()
    assert json.loads((results / "model/manifest.json").read_text())["data"] == "simulated"


def test_metrics_compare_methods_on_the_same_rows(results):
    metrics = table(results, "metrics.tsv")
    assert list(metrics)[:9] == [
        *("variant_class", "method", "subset", "n_pathogenic", "n_benign"),
        *("auroc", "auprc", "hsr_auc", "dismissed_at_95"),
    ]
    counts = metrics.groupby(["variant_class", "subset"])[["n_pathogenic", "n_benign"]]
    assert (counts.nunique() == 1).all(axis=None)

    rows = table(results, "predictions_missense.tsv.gz").dropna(subset="peer:simulated_sift")
    measured = metrics.query("subset == 'scored_by_simulated_sift'").set_index("method")
    for method, column in {"paper": "score", "simulated_sift": "peer:simulated_sift"}.items():
        pathogenic, benign = (
            rows.loc[rows["pathogenic"] == side, column] for side in (True, False)
        )
        wins = [(a > b) + (a == b) / 2 for a in pathogenic for b in benign]
        assert measured.loc[method, "auroc"] == pytest.approx(sum(wins) / len(wins), abs=1e-4)
        assert measured.loc[method, "auroc"] > 0.6  # SIFT is turned the right way up.


def test_the_simulation_depends_on_its_seed_alone(tmp_path):
    def contents(folder, seed):
        folder.mkdir()
        simulate(20, seed, folder / "genome.fa.gz", [folder / "exome1.vcf.gz"])
        return [
            (gzip.decompress if path.suffix == ".gz" else bytes)(path.read_bytes())
            for path in sorted(folder.iterdir())
        ]

    first, again, other = (
        contents(tmp_path / name, seed) for name, seed in zip("abc", (1, 1, 2), strict=True)
    )
    assert first == again
    assert all(ours != theirs for ours, theirs in zip(first, other, strict=True))


def test_only_what_a_setting_affects_reruns(results):
    folder = results.parents[1]
    assert planned_rules(folder, SMALL_RUN) == set()
    deeper = SMALL_RUN | {"stopgain": SMALL_RUN["stopgain"] | {"model": {"trees": 61}}}
    after_fit = {"fit", "bundle", "predictions", "tables", "roc_figure", "score_exome"}
    assert planned_rules(folder, deeper) == after_fit


def test_a_steps_hash_follows_its_imports(monkeypatch):
    modules = ["varcap.models.fit", "varcap.reference.build_alignment"]
    before = list(map(steps.code_hash, modules))
    source = steps._source
    monkeypatch.setattr(
        steps, "_source", lambda name: source(name) + b"#" * (name == "varcap.features.structure")
    )
    assert [steps.code_hash(name) == old for name, old in zip(modules, before, strict=True)] == [
        False,
        True,
    ]


def test_files_named_in_a_config_with_sources_left_out(results, tmp_path):
    inputs = shutil.copytree(results / "simulated", tmp_path / "my inputs")
    full = simulated_config(inputs)
    config = {
        "reference": full["reference"],
        "sources": {"alignment": full["sources"]["alignment"]},
        "restrictions": ["Ours alone."],
        "missense": {
            "labels": full["missense"]["labels"],
            "split": {"by": "gene_folds", "folds": 2},
            "model": {"trees": 10},
            "threshold_folds": 2,
        },
    }
    finished = run_workflow(tmp_path, config)
    assert finished.returncode == 0, finished.stdout
    run = tmp_path / "results/demo"

    features = table(run, "features.tsv").set_index("feature")
    assert features["status"].value_counts().to_dict() == {"used": 300, "dropped": 14}
    assert features.loc["rvis", "reason"] == "the config has no sources.rvis"
    assert {path.name for path in run.glob("model/reference/*")} == {"alignment", "transcripts"}
    assert "Ours alone." in json.loads((run / "model/manifest.json").read_text())["notices"]
    trained_on = json.loads((run / "model/missense/summary.json").read_text())["trained_on"]
    everything = table(run, "metrics.tsv").query("subset == 'all'").iloc[0]
    assert list(trained_on.values()) == everything[["n_pathogenic", "n_benign"]].tolist()

    clinvar = inputs / "clinvar.vcf.gz"
    clinvar.write_bytes(clinvar.read_bytes()[:-50])
    os.utime(clinvar, (0, 0))
    assert planned_rules(tmp_path, config) == {
        "dataset",
        "fit",
        "bundle",
        "predictions",
        "tables",
        "roc_figure",
    }
    finished = run_workflow(tmp_path, config)
    assert finished.returncode != 0
    assert f"{clinvar}: the file is truncated" in finished.stdout
    assert (run / "model/manifest.json").exists()
