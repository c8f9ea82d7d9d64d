"""Runs one step for a rule: see `steps.STEP`."""

import json
import sys
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name

from varcap.cli import run_reporting_errors


def run_step(function_name: str, threads: str, settings: str, files: str) -> None:
    function = resolve_name(f"varcap.{function_name}")
    wanted = signature(function).parameters
    offered = {"threads": int(threads), **json.loads(settings)}
    for name, texts in json.loads(files).items():
        paths = list(map(Path, texts))
        is_list = name in wanted and wanted[name].annotation == list[Path]
        offered[name] = paths if is_list else next(iter(paths), None)
    function(**{name: value for name, value in offered.items() if name in wanted})


run_reporting_errors(lambda: run_step(*sys.argv[1:]))
