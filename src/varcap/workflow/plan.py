"""What a configuration asks for: the paths and settings that the rules wire together."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from varcap.simulation.layout import FILES
from varcap.workflow.config import Config, classes, input_files

_CLASS_SOURCES = {
    "missense": ["alignment", "phylop", "phastcons", "rvis"],
    "stopgain": ["phylop", "phastcons", "rvis", "constraint", "inheritance"],
}


@dataclass(frozen=True)
class Plan:
    config: Config

    @property
    def results(self) -> str:
        return f"results/{self.config['name']}"

    @property
    def classes(self) -> list[str]:
        return classes(self.config)

    @property
    def simulated_files(self) -> dict[str, str]:
        return {name: f"{self.results}/simulated/{file}" for name, file in FILES.items()}

    @property
    def exomes(self) -> list[str]:
        count = self.config.get("simulation", {}).get("exomes", 0)
        return [f"exome{number + 1}" for number in range(count)]

    @property
    def peer_names(self) -> list[str]:
        return sorted({peer for name in self.classes for peer in self.config[name]["peers"]})

    @property
    def training_files(self) -> dict[str, list[str]]:
        used = {"genome", "annotation", "labels"}
        used |= {Path(store).name for store in self.stores(*self.classes)}
        files = input_files(self.config)
        return {key: paths for key, paths in files.items() if key.partition(".")[2] in used}

    def files(self, key: str) -> list[str]:
        return input_files(self.config).get(key, [])

    def stamps(self, *keys: str) -> list[str]:
        """Changes when a file does; Snakemake alone misses new data with an older date."""
        if "simulation" in self.config:
            return []
        states = [Path(path).stat() for key in keys for path in self.files(key)]
        return [f"{state.st_size} {state.st_mtime_ns}" for state in states]

    def settings(self, variant_class: str, *keys: str) -> dict[str, Any]:
        section = self.config | self.config[variant_class]
        return {key: section[key] for key in keys}

    def store(self, name: str) -> str:
        return f"{self.results}/reference/{name}"

    def stores(self, *variant_classes: str) -> list[str]:
        """The stores that these classifiers read."""
        names = {"transcripts"}
        for name in variant_classes:
            sources = self.config["sources"].keys() & _CLASS_SOURCES[name]
            # A column of the score table takes the place of the track of that name.
            columns = self.config[name].get("scores", {}).get("columns", {})
            names |= (sources - columns.keys()) | ({"scores"} if columns else set())
        return [self.store(name) for name in sorted(names)]

    def test_folds(self, variant_class: str) -> list[int]:
        split = self.config[variant_class]["split"]
        return list(range(split["folds"] if split["by"] == "gene_folds" else 1))

    def shipped_fit(self, variant_class: str) -> str:
        """With one test set, the model that it measured; with folds, one trained on them all."""
        fold = "all" if len(self.test_folds(variant_class)) > 1 else "0"
        return f"{self.results}/fits/{variant_class}/{fold}"
