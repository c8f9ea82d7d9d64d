"""Complete coding transcripts as flat arrays.

All coding sequences, stop codons included, lie end to end in `sequence`; an *index* is a place in
it. Each is whole codons, so `index % 3` is the place in the codon. A *segment* is the coding part
of one exon of one transcript. Segments run 5' to 3', and preferred transcripts come first.
"""

from dataclasses import dataclass

import numpy as np

from varcap.arrays import Array, expand
from varcap.assemblies import SIMULATED
from varcap.stores import Store


@dataclass(frozen=True)
class Transcripts(Store):
    assembly: Array
    contig_lengths: Array  # By contig code; 0 for a contig that the genome lacks.

    gene_id: Array
    gene_name: Array

    transcript_id: Array
    gene: Array
    minus: Array
    exon_count: Array  # Non-coding exons included.
    first_segment: Array  # With a last entry that closes the last transcript.

    segment_transcript: Array
    segment_start: Array
    segment_end: Array
    segment_index: Array  # With a last entry that closes the last segment.

    sequence: Array
    atg_index: Array  # Of every ATG, in any frame.

    # Between two neighbouring edges the same segments cover every site.
    edges: Array
    cover_start: Array
    cover_segments: Array

    @property
    def simulated(self) -> bool:
        return str(self.assembly) == SIMULATED

    @property
    def origin(self) -> str:
        """The word that marks every result."""
        return SIMULATED if self.simulated else "real"

    def cds_start(self, transcripts: Array) -> Array:
        return self.segment_index[self.first_segment[transcripts]]

    def cds_end(self, transcripts: Array) -> Array:
        return self.cds_start(transcripts + 1)

    def locate(self, sites: Array) -> tuple[Array, Array, Array]:
        """Every (site's number, segment, index) at which a site is coding."""
        interval = np.searchsorted(self.edges, sites, side="right")
        starts = self.cover_start[interval]
        number, cover = expand(starts, self.cover_start[interval + 1] - starts)
        segment = self.cover_segments[cover]
        distance = np.where(
            self.minus[self.segment_transcript[segment]],
            self.segment_end[segment] - 1 - sites[number],
            sites[number] - self.segment_start[segment],
        )
        return number, segment, self.segment_index[segment] + distance

    def segment_at(self, index: Array) -> Array:
        return np.searchsorted(self.segment_index, index, side="right") - 1

    def transcript_at(self, index: Array) -> Array:
        return self.segment_transcript[self.segment_at(index)]

    def site_at(self, index: Array) -> Array:
        segment = self.segment_at(index)
        distance = index - self.segment_index[segment]
        return np.where(
            self.minus[self.segment_transcript[segment]],
            self.segment_end[segment] - 1 - distance,
            self.segment_start[segment] + distance,
        )

    def forward_base(self, index: Array, transcripts: Array) -> Array:
        bases = self.sequence[index]
        return np.where(self.minus[transcripts], 3 - bases, bases)

    def triplets(self, index: Array) -> Array:
        """The three bases of the codon that holds each index."""
        return self.sequence.reshape(-1, 3)[index // 3]

    def near_edge(self, sites: Array, bases: int) -> Array:
        """Whether a site is among the `bases` on either side of any coding exon's edge."""
        before = np.searchsorted(self.edges, sites - bases, side="right")
        return np.searchsorted(self.edges, sites + bases, side="right") > before
