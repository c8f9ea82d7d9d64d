"""Checking a run's configuration and completing it, before any job starts."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from math import isfinite
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from varcap.errors import InputError
from varcap.simulation.layout import simulated_config

Config = dict[str, Any]

CLASS_NAMES = ("missense", "stopgain")


def resolve_config(given: Mapping[str, Any], schema_path: Path, origin: str) -> Config:
    """`origin` names the config in messages."""
    schema = yaml.safe_load(schema_path.read_text())
    config: Config = _typed_copy(given, schema)
    if error := best_match(Draft202012Validator(schema).iter_errors(config)):
        key = ".".join(map(str, error.absolute_path)) or "the top level"
        raise InputError(origin, f"at {key}: {error.message}")
    if "simulation" in config:
        _fill_defaults(config, schema)
        _add_simulated_inputs(config, origin)
    _fill_defaults(config, schema)
    for cause in _contradictions(config):
        raise InputError(origin, cause)
    if "simulation" not in config:
        for key, paths in input_files(config).items():
            for path in paths:
                if not Path(path).is_file():
                    raise InputError(origin, f"{key} names {path}, which is not a file")
    return config


def input_files(config: Config) -> dict[str, list[str]]:
    files = {f"reference.{key}": [config["reference"][key]] for key in ("genome", "annotation")}
    files |= {f"sources.{key}": [path] for key, path in config["sources"].items()}
    for name in classes(config):
        files[f"{name}.labels"] = [file["path"] for file in config[name]["labels"]]
        files[f"{name}.peers"] = sorted({peer["path"] for peer in config[name]["peers"].values()})
        if "scores" in config[name]:
            files[f"{name}.scores"] = [config[name]["scores"]["path"]]
    return files


def classes(config: Config) -> list[str]:
    return [name for name in CLASS_NAMES if name in config]


def _typed_copy(value: Any, schema: Mapping[str, Any]) -> Any:
    """YAML reads 1e-3 as text, and so does `snakemake --config` any number in a nested key."""
    if isinstance(value, Mapping):
        properties = schema.get("properties", {})
        return {key: _typed_copy(item, properties.get(key, {})) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed_copy(item, schema.get("items", {})) for item in value]
    if schema.get("type") in ("integer", "number") and isinstance(value, str | float):
        with suppress(ValueError):
            number = float(value)
            if not isfinite(number):
                return str(value)  # As a number, NaN would pass every bound.
            return int(number) if number.is_integer() else number
    return value


def _fill_defaults(value: Any, schema: Mapping[str, Any]) -> None:
    if isinstance(value, list):
        for item in value:
            _fill_defaults(item, schema["items"])
    elif isinstance(value, dict):
        for key, subschema in schema.get("properties", {}).items():
            if "default" in subschema:
                value.setdefault(key, deepcopy(subschema["default"]))
            if key in value:
                _fill_defaults(value[key], subschema)


def _add_simulated_inputs(config: Config, origin: str) -> None:
    for section, inputs in simulated_config(Path("results", config["name"], "simulated")).items():
        given = config.get(section, {})
        if mixed := [key for key in inputs if given.get(key)]:
            raise InputError(
                origin,
                f"`simulation` supplies {section}.{mixed[0]}, and never mixes with other data; "
                "remove one of the two",
            )
        config[section] = given | inputs


def _contradictions(config: Config) -> Iterator[str]:
    if "reference" not in config:
        yield "give `reference` for real data, or `simulation` for simulated data"
    if not classes(config):
        yield "give `missense`, `stopgain` or both"
    for name in classes(config):
        if "labels" not in config[name]:
            yield f"{name}.labels is missing"
        has_test_file = any(file["use"] == "test" for file in config[name]["labels"])
        if has_test_file != (config[name]["split"]["by"] == "files"):
            yield f"in {name}, `split.by: files` and a label file with `use: test` need each other"
