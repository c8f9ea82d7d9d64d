"""X-CAP's features: one row a variant, over the transcripts in which it is a stopgain."""

import numpy as np

from varcap.arrays import Array, mean_by
from varcap.assemblies import is_hemizygous
from varcap.coordinates import X, Y, contig_of, site_of
from varcap.features.structure import conservation_features, is_spliced_out, position_features
from varcap.features.table import FeatureTable
from varcap.features.tallies import UNKNOWN_PERCENTILE, Tallies
from varcap.genetic_code import CODONS
from varcap.reference.annotations import Annotations
from varcap.reference.consequences import Consequences, Effect


def stopgain_features(
    annotations: Annotations, consequences: Consequences, tallies: Tallies, homozygous: Array
) -> FeatureTable:
    """`homozygous` has an entry for each variant that was called."""
    transcripts = annotations.transcripts
    stops = consequences.only(Effect.STOPGAIN)
    stops = stops[annotations.covers(stops)]

    averaged = position_features(transcripts, stops)
    true_if_any = tallies.monoclass_features(stops)
    true_if_any["spliced_out"] = is_spliced_out(transcripts, stops, consequences)
    if annotations.constraint:
        averaged |= tallies.observed_expected_features(annotations.constraint, stops)
    if annotations.rvis:
        percentiles = annotations.rvis.percentile[stops.gene]
        averaged["rvis"] = np.nan_to_num(percentiles, nan=UNKNOWN_PERCENTILE)
    if annotations.inheritance:
        true_if_any["recessive"] = annotations.inheritance.recessive[stops.gene]
        true_if_any["dominant"] = annotations.inheritance.dominant[stops.gene]
    for name, track in annotations.tracks.items():
        averaged |= conservation_features(name, track, transcripts, stops)

    variant, first, row = np.unique(stops.variant, return_index=True, return_inverse=True)
    sites = site_of(stops.snv[first])
    contigs = contig_of(sites)
    features = {
        "homozygous": homozygous[variant] | is_hemizygous(sites, str(transcripts.assembly)),
        "on_autosome": contigs < X,
        "on_x": contigs == X,
        "on_y": contigs == Y,
    }
    for codon in ("TAG", "TAA", "TGA"):
        features[f"stop_{codon.lower()}"] = stops.alt_codon[first] == CODONS.index(codon)
    features |= {name: mean_by(row, values, len(variant)) for name, values in averaged.items()}
    features |= {name: mean_by(row, flags, len(variant)) > 0 for name, flags in true_if_any.items()}
    return FeatureTable(variant, features)
