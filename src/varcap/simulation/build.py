"""Writing every input of the default run from one seed."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from xopen import xopen

from varcap.assemblies import SIMULATED
from varcap.coordinates import pack_snvs
from varcap.reference.build_transcripts import read_transcripts
from varcap.reference.consequences import CLASSES, Consequences, call_consequences
from varcap.simulation.evolution import write_alignment, write_tracks
from varcap.simulation.genome import write_genome
from varcap.simulation.layout import FILES
from varcap.simulation.people import observe, write_clinvar, write_exome, write_population
from varcap.simulation.predictors import score_rows
from varcap.simulation.truth import Truth, write_gene_tables

_CHUNK_SITES = 200_000


def simulate(genes: int, seed: int, genome: Path, exomes: list[Path]) -> None:
    """The other files of `FILES` are written beside the genome."""
    paths = {name: genome.with_name(file) for name, file in FILES.items()}
    rng = np.random.default_rng(seed)
    write_genome(rng, genes, genome, paths["annotation"])
    truth = Truth.draw(rng, read_transcripts(genome, paths["annotation"], SIMULATED))
    write_gene_tables(rng, truth, paths["rvis"], paths["constraint"], paths["inheritance"])
    write_alignment(rng, truth, paths["alignment"])
    write_tracks(rng, truth, paths["phylop"], paths["phastcons"])

    observed: list[pd.DataFrame] = []
    with xopen(paths["scores"], "wt", threads=0) as scores:
        for changes in _possible_changes(truth):
            rows = score_rows(rng, truth, changes)
            rows.to_csv(scores, sep="\t", na_rep=".", index=False, header=not observed)
            observed.append(observe(rng, truth, changes))
    seen = pd.concat(observed, ignore_index=True)
    write_clinvar(seen, paths["clinvar"])
    write_population(rng, seen, paths["population"])
    for exome in exomes:
        write_exome(rng, truth, seen, exome)


def _possible_changes(truth: Truth) -> Iterator[Consequences]:
    """Every missense and stopgain SNV of the main isoforms, in genome order."""
    transcripts = truth.transcripts
    order = np.argsort(transcripts.site_at(np.arange(3 * len(truth.importance))))
    for start in range(0, len(order), _CHUNK_SITES):
        index = order[start : start + _CHUNK_SITES, None]
        owner = transcripts.transcript_at(index)
        ref = transcripts.forward_base(index, owner)
        snvs = pack_snvs(transcripts.site_at(index), ref, (ref + np.arange(1, 4)) % 4)
        changes = call_consequences(transcripts, np.sort(snvs.ravel()))
        is_main = changes.transcript < len(transcripts.gene_id)
        yield changes[is_main & np.isin(changes.effect, list(CLASSES.values()))]
