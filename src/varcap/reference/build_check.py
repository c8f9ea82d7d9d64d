"""Refusing a file whose coordinates are of another genome build."""

from pathlib import Path

import numpy as np

from varcap.arrays import Array, run_starts
from varcap.assemblies import LENGTHS, assemblies_named_in, assembly_with
from varcap.coordinates import CONTIGS, contig_of, position_of, site_of
from varcap.errors import InputError
from varcap.reference.consequences import Consequences, Effect
from varcap.reference.transcripts import Transcripts
from varcap.sources.vcf import Vcf

# On another build about three REFs in four differ; after a liftover, under one in a hundred.
MAX_MISMATCH_SHARE = 0.2
MIN_MISMATCHES = 5


class BuildCheck:
    def __init__(self, path: Path, transcripts: Transcripts) -> None:
        self._path = path
        self._assembly = str(transcripts.assembly)
        self._lengths = transcripts.contig_lengths
        self._compared = self._mismatches = 0

    def check_header(self, vcf: Vcf) -> None:
        named = assemblies_named_in(vcf.meta_value("reference"))
        # Lengths outrank the reference line, which a liftover often leaves as it was.
        if lengths := vcf.contig_lengths():
            self.check_lengths(lengths)
        elif named and self._assembly not in named:
            raise self._error("its ##reference line says so", named[0])

    def check_lengths(self, lengths: dict[int, int]) -> None:
        for contig, length in lengths.items():
            if self._lengths[contig] not in (0, length):
                evidence = f"chromosome {CONTIGS[contig]} has {length:,} bases"
                raise self._error(evidence, assembly_with(contig, length))

    def add_snvs(self, snvs: Array, consequences: Consequences) -> None:
        contigs, positions = contig_of(site_of(snvs)), position_of(site_of(snvs))
        lengths = self._lengths[contigs]
        if len(beyond := np.flatnonzero((lengths > 0) & (positions > lengths))):
            place = f"{CONTIGS[contigs[beyond[0]]]}:{positions[beyond[0]]}"
            raise self._error(f"{place} lies past the chromosome's end", self._other_build())
        mismatches = consequences.only(Effect.REF_MISMATCH)
        self.add_comparisons(len(run_starts(consequences.snv)), len(run_starts(mismatches.snv)))

    def add_comparisons(self, compared: int, mismatches: int) -> None:
        self._compared += compared
        self._mismatches += mismatches

    def finish(self) -> None:
        if self._mismatches >= max(MIN_MISMATCHES, MAX_MISMATCH_SHARE * self._compared):
            evidence = (
                f"{self._mismatches:,} of {self._compared:,} coding sites differ from the reference"
            )
            raise self._error(evidence, self._other_build())

    def _other_build(self) -> str:
        return " or ".join(name for name in LENGTHS if name != self._assembly)

    def _error(self, evidence: str, likely: str) -> InputError:
        return InputError(
            self._path,
            f"wrong genome build: it looks like {likely} ({evidence}), "
            f"but the model's genome is {self._assembly}",
        )
