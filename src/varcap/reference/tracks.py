"""A per-base score over the coding genome, as prefix sums."""

from dataclasses import dataclass

import numpy as np

from varcap.arrays import Array, ratio
from varcap.reference.transcripts import Transcripts
from varcap.stores import Store

# Whole millionths add up exactly, so equal values stay equal wherever in the genome they lie.
UNITS = 1e6


@dataclass(frozen=True)
class Track(Store):
    """A *total* is a pair: the sum of the known values in millionths, and their number."""

    segment_base: Array  # The place of each segment's lowest site among all coding sites.
    base_totals: Array  # Over coding sites in genome order, each site once.
    segment_totals: Array  # Over segments.

    def mean(self, transcripts: Transcripts, start: Array, end: Array) -> Array:
        """Over half-open ranges of sequence indices; NaN where no value is known."""
        totals = self._totals_before(transcripts, end) - self._totals_before(transcripts, start)
        return ratio(totals[:, 0] / UNITS, totals[:, 1])

    def covers(self, transcripts: Transcripts, numbers: Array) -> Array:
        """Whether each transcript has any value at all."""
        first, after = (transcripts.first_segment[numbers + step] for step in (0, 1))
        return self.segment_totals[after, 1] > self.segment_totals[first, 1]

    def _totals_before(self, transcripts: Transcripts, index: Array) -> Array:
        segment = transcripts.segment_at(index).clip(max=len(self.segment_base) - 1)
        bases = index - transcripts.segment_index[segment]
        length = transcripts.segment_end[segment] - transcripts.segment_start[segment]
        minus = transcripts.minus[transcripts.segment_transcript[segment]]
        low = self.segment_base[segment] + np.where(minus, length - bases, 0)
        return self.segment_totals[segment] + (
            self.base_totals[low + bases] - self.base_totals[low]
        )
