"""Array arithmetic that knows nothing of genomes."""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(frozen=True)
class Columns:
    """A dataclass of equally long arrays, whose rows can be selected together."""

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))

    def __getitem__(self, rows: Array) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))


def find(sorted_keys: Array, queries: Array) -> Array:
    """Each query's index in `sorted_keys`, or -1."""
    if len(sorted_keys) == 0:
        return np.full(len(queries), -1)
    index = np.searchsorted(sorted_keys, queries).clip(max=len(sorted_keys) - 1)
    return np.where(sorted_keys[index] == queries, index, -1)


def take(values: Array, index: Array, missing: float) -> Array:
    """`values[index]`, with `missing` where the index is -1."""
    taken = np.full((len(index), *values.shape[1:]), missing, dtype=values.dtype)
    found = index >= 0
    taken[found] = values[index[found]]
    return taken


def offsets(lengths: Array) -> Array:
    """Prefix sums along the first axis, starting from zero."""
    return np.insert(np.cumsum(lengths, axis=0), 0, 0, axis=0)


def expand(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """Unroll ranges into (the range's number, the value), one pair an element."""
    owner = np.repeat(np.arange(len(starts)), lengths)
    return owner, np.arange(len(owner)) + (starts - offsets(lengths)[:-1])[owner]


def run_starts(*columns: Array) -> Array:
    """The indices at which any column differs from its previous value."""
    changed = np.zeros(len(columns[0]), dtype=bool)
    changed[:1] = True
    for column in columns:
        changed[1:] |= column[1:] != column[:-1]
    return np.flatnonzero(changed)


def first_of_each(*columns: Array) -> Array:
    """The index of the first row of each distinct combination, in the original order."""
    order = np.lexsort(columns)
    return np.sort(order[run_starts(*(column[order] for column in columns))])


def among(members: Array, size: int) -> Array:
    """Whether each number below `size` is a member."""
    return np.bincount(members, minlength=size) > 0


def mean_by(group: Array, values: Array, size: int) -> Array:
    return ratio(np.bincount(group, values, size), np.bincount(group, minlength=size))


def max_by(group: Array, values: Array, size: int) -> Array:
    """Each group's largest known value; NaN if it has none."""
    largest = np.full(size, np.nan)
    np.fmax.at(largest, group, values)
    return largest


def ratio(numerator: Array, denominator: Array) -> Array:
    """The quotient, or NaN where the denominator is zero or unknown."""
    quotient = np.full(len(numerator), np.nan)
    np.divide(numerator, denominator, out=quotient, where=denominator > 0)
    return quotient
