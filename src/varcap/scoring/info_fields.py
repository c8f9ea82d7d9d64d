"""The VARCAP_* INFO fields: their header lines, and their text."""

from functools import lru_cache

from varcap import __version__
from varcap.arrays import Array
from varcap.models.bundle import Bundle
from varcap.scoring.calls import Calls

# In the order of `Values`.
_FIELDS = {
    "VARCAP_CALL": ("String", "keep, dismiss or unscored; only dismiss may be filtered out"),
    "VARCAP_CLASS": ("String", "missense or stopgain"),
    "VARCAP_SCORE": ("Float", "0 to 1, higher is more damaging; for a stopgain, VARCAP_HOM"),
    "VARCAP_HET": ("Float", "A stopgain's score when heterozygous"),
    "VARCAP_HOM": ("Float", "A stopgain's score when biallelic; never below VARCAP_HET"),
    "VARCAP_REASON": ("String", "Why the allele is unscored"),
    "VARCAP_NOTE": ("String", "Why the allele is kept although its score is below the threshold"),
}
_OWN_META = ("##varcap_", *(f"##INFO=<ID={field}," for field in _FIELDS))

Values = tuple[str, ...]  # One allele's text for each field; "" for none.


def header_lines(meta: list[str], bundle: Bundle) -> list[str]:
    """The input's ## lines and ours, which replace those of an earlier run."""
    mark = " (simulated model)" if bundle.transcripts.simulated else ""
    declarations = [
        f'##INFO=<ID={field},Number=A,Type={kind},Description="{description}{mark}">'
        for field, (kind, description) in _FIELDS.items()
    ]
    identity = {
        "version": __version__,
        "model": f"{bundle.name} {bundle.fingerprint}",
        "data": bundle.transcripts.origin,
        **{f"{name}_threshold": f"{model.threshold:.6g}" for name, model in bundle.models.items()},
    }
    return [
        *(line for line in meta if not line.startswith(_OWN_META)),
        *declarations,
        *(f"##varcap_{key}={value}" for key, value in identity.items()),
    ]


def unscored(reason: str) -> Values:
    return ("unscored", "", "", "", "", reason, "")


def call_values(calls: Calls) -> list[Values]:
    columns = (
        calls.call.tolist(),
        calls.variant_class.tolist(),
        *map(_numbers, (calls.score, calls.heterozygous, calls.homozygous)),
        calls.reason.tolist(),
        calls.note.tolist(),
    )
    return list(zip(*columns, strict=True))


def extend_info(info: str, alleles: tuple[Values, ...]) -> str:
    if "VARCAP_" in info:
        info = ";".join(item for item in info.split(";") if item.partition("=")[0] not in _FIELDS)
    if not alleles:
        return info or "."
    return _text(alleles) if info in (".", "") else f"{info.rstrip(';')};{_text(alleles)}"


def _numbers(scores: Array) -> list[str]:
    return [f"{score:.6g}" if score >= 0 else "" for score in scores.tolist()]


@lru_cache(maxsize=256)
def _text(alleles: tuple[Values, ...]) -> str:
    return ";".join(
        f"{field}={','.join([value or '.' for value in values])}"
        for field, values in zip(_FIELDS, zip(*alleles, strict=True), strict=True)
        if any(values)
    )
