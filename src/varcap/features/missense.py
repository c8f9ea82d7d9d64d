"""M-CAP's features: one row for each protein change."""

from varcap.features.alignment import alignment_features
from varcap.features.predictors import predictor_features
from varcap.features.substitution import substitution_features
from varcap.features.table import FeatureTable
from varcap.reference.annotations import Annotations
from varcap.reference.consequences import Consequences, Effect


def missense_features(annotations: Annotations, consequences: Consequences) -> FeatureTable:
    changes = consequences.only(Effect.MISSENSE)
    changes = changes[annotations.covers(changes)].distinct_changes()
    features = substitution_features(changes)
    if annotations.scores:
        features |= predictor_features(annotations.scores, changes)
    if annotations.rvis:
        features["rvis"] = annotations.rvis.percentile[changes.gene]
    for name, track in annotations.tracks.items():
        features[name] = track.mean(annotations.transcripts, changes.index, changes.index + 1)
    if annotations.alignment:
        features |= alignment_features(annotations.alignment, changes)
    return FeatureTable(changes.variant, features)
