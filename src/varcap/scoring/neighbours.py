"""SNVs that one person carries in one codon: together they may make a change that neither does."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

import numpy as np

from varcap.arrays import Array, first_of_each, run_starts
from varcap.coordinates import site_of
from varcap.reference.consequences import Consequences
from varcap.sources.alleles import Alleles
from varcap.sources.vcf import SAMPLES, Batch, Row

# Far more rows than a sorted VCF has for one codon.
_CONTEXT_ROWS = 32


def with_context(batches: Iterable[Batch]) -> Iterator[tuple[Batch, slice]]:
    """Each batch between the rows that flank it, and the place of its own rows."""
    before = empty = Batch([], np.zeros(0, dtype=np.int64))
    for batch, after in pairwise(chain(batches, [empty])):
        rows = before.rows[-_CONTEXT_ROWS:], batch.rows, after.rows[:_CONTEXT_ROWS]
        positions = (
            before.positions[-_CONTEXT_ROWS:],
            batch.positions,
            after.positions[:_CONTEXT_ROWS],
        )
        own = slice(len(rows[0]), len(rows[0]) + len(batch.rows))
        yield Batch(list(chain(*rows)), np.concatenate(positions)), own
        before = batch


def shares_codon(rows: list[Row], alleles: Alleles, consequences: Consequences) -> Array:
    """For each allele, whether a carrier has another SNV in its codon, in whatever phase."""
    shared = np.zeros(len(alleles), dtype=bool)
    if len(rows[0]) <= SAMPLES:
        return shared
    distinct = first_of_each(consequences.variant, consequences.codon)
    order = distinct[np.argsort(consequences.codon[distinct])]
    bounds = np.append(run_starts(consequences.codon[order]), len(order))
    sites = site_of(alleles.snv)
    for codon in np.flatnonzero(np.diff(bounds) > 1):
        members = consequences.variant[order[bounds[codon] : bounds[codon + 1]]]
        carriers = {i: _carriers(rows[alleles.row[i]], alleles.number[i] + 1) for i in members}
        for site in set(sites[members]):
            here = sites[members] == site
            others = set[int]().union(*(carriers[i] for i in members[~here]))
            shared[members[here]] |= [bool(carriers[i] & others) for i in members[here]]
    return shared


def _carriers(row: Row, allele: int) -> set[int]:
    keys, *samples = row[SAMPLES].split("\t")
    if keys.partition(":")[0] != "GT":
        return set()
    has_allele = re.compile(rf"(?:[^:]*[/|])?{allele}(?:[/|:]|$)").match
    return {number for number, sample in enumerate(samples) if has_allele(sample)}
