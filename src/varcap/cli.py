"""The `varcap` command. Each subcommand imports only what it needs, so that it starts quickly."""

import argparse
import gc
import logging
import os
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from varcap import __version__
from varcap.errors import InputError


def main() -> None:
    parser = _parser()
    arguments, others = parser.parse_known_args()
    if arguments.command == "run":
        _run_workflow(others)
    if others:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    run_reporting_errors(lambda: _score(arguments))


def run_reporting_errors(action: Callable[[], object]) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("varcap").setLevel(logging.INFO)
    # A scheduler's SIGTERM must unwind the stack, which removes partial output.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        action()
    except InputError as error:
        sys.exit(f"varcap: error: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="varcap", description="Classify rare missense and stopgain variants. For research."
    )
    parser.add_argument("--version", action="version", version=f"varcap {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("run", add_help=False, help="run the workflow; takes Snakemake's options")
    score = commands.add_parser("score", help="annotate a VCF with a trained bundle")
    score.add_argument("vcf", type=Path, metavar="IN", help="VCF (plain, gzip or BGZF) or BCF")
    score.add_argument(
        "--model", type=Path, required=True, metavar="DIR", help="a bundle: results/NAME/model"
    )
    score.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT", help="a .vcf or .vcf.gz to write"
    )
    score.add_argument(
        "--threads",
        type=int,
        default=1,
        choices=range(1, 257),
        metavar="N",
        help="threads for the trees (default: 1)",
    )
    return parser


def _run_workflow(options: list[str]) -> None:
    snakefile = Path(__file__).parent / "workflow" / "files" / "Snakefile"
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(snakefile.resolve()), *options]
    os.execv(sys.executable, command)


def _score(arguments: argparse.Namespace) -> None:
    _import_lightgbm_alone()
    from varcap.scoring.annotate import score_vcf

    # Each row is a new list, and by default the collector would sweep every 700 of them.
    gc.set_threshold(100_000)
    score_vcf(arguments.vcf, arguments.model, arguments.output, arguments.threads)


def _import_lightgbm_alone() -> None:
    # LightGBM loads these optional libraries if it can: a second that scoring has no use for.
    hidden = {"sklearn", "pandas"} - sys.modules.keys()
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("lightgbm")
    finally:
        for name in hidden:
            del sys.modules[name]
