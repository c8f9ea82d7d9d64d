"""The bundle: a movable folder with all that scoring needs. docs/bundle.md has the format."""

import json
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from isal import isal_zlib

from varcap import __version__
from varcap.arrays import Array
from varcap.errors import InputError
from varcap.models.classifier import Classifier
from varcap.reference.annotations import Annotations
from varcap.reference.transcripts import Transcripts
from varcap.sources.files import reading

FORMAT_VERSION = 1
MANIFEST_FILE = "manifest.json"
SUMMARY_FILE = "summary.json"
PATHOGENIC_FILE = "pathogenic.npy"

_SIMULATED_NOTICE = "Trained on simulated data: it says nothing about real variants."
_STORE_NOTICES = {
    "scores": "It holds other predictors' scores. dbNSFP's licence, and several of theirs, allow "
    "only non-commercial use and forbid passing on a derived copy: do not share this bundle.",
    "rvis": "It holds RVIS percentiles, whose authors state no licence: ask before sharing it.",
}


@dataclass(frozen=True)
class ClassModel:
    classifier: Classifier
    annotations: Annotations
    threshold: float
    pathogenic: Array  # The training set's pathogenic SNVs, sorted.


@dataclass(frozen=True)
class Bundle:
    name: str
    fingerprint: str
    transcripts: Transcripts
    models: Mapping[str, ClassModel]


def write_bundle(
    name: str,
    classes: Sequence[str],
    sources: Mapping[str, Sequence[str]],
    restrictions: Sequence[str],
    fits: list[Path],
    stores: list[Path],
    bundle: Path,
) -> None:
    for store in set(stores):
        shutil.copytree(store, bundle / "reference" / store.name, ignore=_hidden)
    for variant_class, fitted in zip(classes, fits, strict=True):
        shutil.copytree(fitted, bundle / variant_class, ignore=_hidden)
    transcripts = Transcripts.load(bundle / "reference" / "transcripts")
    held = {store.name for store in stores}
    notices = [text for store, text in _STORE_NOTICES.items() if store in held]
    manifest = {
        "format_version": FORMAT_VERSION,
        "varcap_version": __version__,
        "name": name,
        "data": transcripts.origin,
        "assembly": str(transcripts.assembly),
        "notices": [*([_SIMULATED_NOTICE] if transcripts.simulated else notices), *restrictions],
        "classes": classes,
        "sources": {role: [Path(path).name for path in paths] for role, paths in sources.items()},
        "crc32": {
            path.relative_to(bundle).as_posix(): _checksum(path)
            for path in sorted(bundle.rglob("*"))
            if path.is_file()
        },
    }
    (bundle / MANIFEST_FILE).write_text(json.dumps(manifest, indent=1) + "\n")


def load_bundle(folder: Path) -> Bundle:
    path = folder / MANIFEST_FILE
    if not path.is_file():
        raise InputError(folder, f"not a varcap bundle: it has no {MANIFEST_FILE}")
    manifest = read_json(path)
    try:
        if manifest["format_version"] != FORMAT_VERSION:
            raise InputError(
                folder,
                f"the bundle has format {manifest['format_version']}, and varcap {__version__} "
                f"reads format {FORMAT_VERSION}; upgrade varcap",
            )
        name, checksums, classes = manifest["name"], manifest["crc32"], manifest["classes"]
    except (KeyError, TypeError) as error:
        raise InputError(path, f"not a varcap manifest ({error!r})") from error
    for file, checksum in checksums.items():
        if _checksum(folder / file) != checksum:
            raise InputError(folder / file, "its checksum is wrong; copy the bundle again")
    return Bundle(
        name=name,
        fingerprint=f"{isal_zlib.crc32(json.dumps(checksums).encode()):08x}",
        transcripts=Transcripts.load(folder / "reference" / "transcripts"),
        models={variant_class: _load_model(folder, variant_class) for variant_class in classes},
    )


def read_json(path: Path) -> Any:
    with reading(path):
        return json.loads(path.read_bytes())


def _load_model(folder: Path, variant_class: str) -> ClassModel:
    summary = read_json(folder / variant_class / SUMMARY_FILE)
    return ClassModel(
        Classifier.load(folder / variant_class, variant_class),
        Annotations.load([folder / "reference" / store for store in summary["stores"]]),
        summary["threshold"],
        np.load(folder / variant_class / PATHOGENIC_FILE),
    )


def _hidden(folder: str, names: list[str]) -> list[str]:
    return [name for name in names if name.startswith(".")]


def _checksum(path: Path) -> str:
    checksum = 0
    with reading(path), path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = isal_zlib.crc32(block, checksum)
    return f"{checksum:08x}"
