"""The papers' features that depend on an optional source, and the config key that supplies each."""

from collections.abc import Collection

from varcap.features.predictors import MOST_DAMAGING

_TRACKS = ("phylop", "phastcons")
_OPTIONAL = {
    "missense": {
        **{name: f"missense.scores.columns.{name}" for name in (*MOST_DAMAGING, "siphy", "gerp")},
        **{name: f"sources.{name}" for name in ("rvis", *_TRACKS)},
        **dict.fromkeys(
            ["aligned_*", "has_ref_*", "has_alt_*", "distinct_residues"], "sources.alignment"
        ),
    },
    "stopgain": {
        "rvis": "sources.rvis",
        **dict.fromkeys(["gene_oe", "transcript_oe"], "sources.constraint"),
        **dict.fromkeys(["recessive", "dominant"], "sources.inheritance"),
        **{
            f"{track}_{region}": f"sources.{track}"
            for track in _TRACKS
            for region in ("exon", "upstream", "downstream")
        },
    },
}


def dropped_features(variant_class: str, used: Collection[str]) -> dict[str, str]:
    return {
        feature: key
        for feature, key in _OPTIONAL[variant_class].items()
        if not any(name.startswith(feature.removesuffix("*")) for name in used)
    }
