"""A rule's link to the function that does its work, which runs in a process of its own.

The function receives, by name, whichever it asks for of the rule's inputs, outputs, wildcards,
settings and threads.
"""

import ast
import hashlib
import json
import sys
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import varcap

STEP = (
    "{params.python:q} -m varcap.workflow {params.function} {threads} {params.settings:q} "
    "{params.files:q} 2>&1 | tee {log:q} >&2"
)


def step(
    function: str, settings: Mapping[str, Any] | Callable[[Any], Mapping[str, Any]] | None = None
) -> dict[str, Any]:
    """The params that STEP needs. `function` is `module:name`, below the package."""

    def settings_json(wildcards: Any) -> str:
        values = settings(wildcards) if callable(settings) else settings or {}
        return json.dumps({**dict(wildcards.items()), **values})

    return {
        "function": function,
        "settings": settings_json,
        # Snakemake does not follow imports, so an edit would otherwise rerun nothing.
        "code": code_hash(f"varcap.{function.partition(':')[0]}"),
        # Snakemake ignores a change in a param that takes `input`: a moved .venv reruns nothing.
        "python": lambda wildcards, input: sys.executable,
        "files": lambda wildcards, input, output: json.dumps(
            {
                name: [paths] if isinstance(paths, str) else list(paths)
                for name, paths in [*input.items(), *output.items()]
            }
        ),
    }


def code_hash(module: str) -> str:
    """Of a module's source and that of every module of ours that it imports, at any depth."""
    modules = [module]
    for name in modules:
        modules += [imported for imported in _imports(name) if imported not in modules]
    return hashlib.sha256(b"".join(map(_source, sorted(modules)))).hexdigest()[:16]


@cache
def _source(module: str) -> bytes:
    path = Path(varcap.__file__).parent.joinpath(*module.split(".")[1:])
    return (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_bytes()


@cache
def _imports(module: str) -> set[str]:
    statements = ast.parse(_source(module)).body
    names = {node.module or "" for node in statements if isinstance(node, ast.ImportFrom)}
    return {name for name in names if name.partition(".")[0] == "varcap"}
