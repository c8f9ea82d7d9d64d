"""From dbNSFP-style tables to score stores: the model's inputs, and its peers."""

import logging
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from varcap.arrays import run_starts
from varcap.errors import InputError
from varcap.reference.build_check import BuildCheck
from varcap.reference.consequences import call_consequences
from varcap.reference.scores import Scores, score_keys
from varcap.reference.transcripts import Transcripts
from varcap.sources.dbnsfp import damaging_sign, read_scores

log = logging.getLogger(__name__)

_LOW_INPUTS = {"sift", "fathmm", "lrt"}
_SIGNS = {"low": -1, "high": 1}


def build_input_scores(
    source: Path, transcripts: Path, columns: Mapping[str, str], store: Path
) -> None:
    wanted = {name: (column, -1 if name in _LOW_INPUTS else 1) for name, column in columns.items()}
    read_score_store(source, Transcripts.load(transcripts), wanted).save(store)


def build_peer_scores(
    transcripts: Path, peers: Mapping[str, Mapping[str, str]], stores: Path
) -> None:
    """One numbered store for each table."""
    by_table: dict[str, dict[str, tuple[str, int]]] = defaultdict(dict)
    for name, peer in peers.items():
        sign = _SIGNS[peer["damaging"]] if "damaging" in peer else damaging_sign(peer["column"])
        by_table[peer["path"]][name] = (peer["column"], sign)
    stores.mkdir(parents=True, exist_ok=True)
    reference = Transcripts.load(transcripts)
    for number, (path, wanted) in enumerate(by_table.items()):
        read_score_store(Path(path), reference, wanted).save(stores / str(number))


def read_score_store(
    source: Path, transcripts: Transcripts, wanted: Mapping[str, tuple[str, int]]
) -> Scores:
    """`wanted` gives each score's column and sign."""
    columns = [column for column, _ in wanted.values()]
    signs = [sign for _, sign in wanted.values()]
    check = BuildCheck(source, transcripts)
    key_chunks, value_chunks = [], []
    for rows in read_scores(source, columns, signs):
        consequences = call_consequences(transcripts, rows.snv)
        check.add_snvs(rows.snv, consequences)
        coding = np.unique(consequences.variant)
        key_chunks.append(score_keys(rows.snv, rows.ref_residue, rows.alt_residue)[coding])
        value_chunks.append(rows.values[coding])
    check.finish()
    if not sum(map(len, key_chunks)):
        raise InputError(source, "none of its rows lies in a transcript of the reference")

    keys, values = np.concatenate(key_chunks), np.concatenate(value_chunks)
    for column, empty in zip(columns, np.isnan(values).all(axis=0), strict=True):
        if empty:
            raise InputError(source, f"column {column} has no value for any coding variant")
    order = np.argsort(keys, kind="stable")
    starts = run_starts(keys[order])
    direction = np.array(signs, dtype=np.int8)
    worst = direction * np.fmax.reduceat(direction * values[order], starts)
    log.info("%s: %d protein changes", source.name, len(starts))
    return Scores(np.array(list(wanted)), direction, keys[order[starts]], worst)
