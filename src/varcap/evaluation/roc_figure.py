"""ROC curves of one class, whole and above 95% sensitivity."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure
from sklearn.metrics import roc_curve

from varcap.assemblies import SIMULATED
from varcap.errors import InputError
from varcap.evaluation.metrics import HIGH_SENSITIVITY, ranking_metrics
from varcap.evaluation.predictions import method_scores, read_predictions
from varcap.models.classifier import RECIPE

# Okabe and Ito's palette, which the colour-blind can tell apart.
_OUR_COLOUR = "#0072B2"
_PEER_COLOURS = ["#D55E00", "#009E73", "#000000", "#CC79A7", "#E69F00", "#56B4E9"]
_PEER_DASHES = ["-", "--", ":", "-."]


def draw_roc(name: str, peers: Sequence[str], predictions: Path, figures: list[Path]) -> None:
    """`peers` names those of both classes, so that each has one colour throughout."""
    rows = read_predictions(predictions)
    rows = rows[rows["protocol"] == "label_blind"]
    variant_class = rows["variant_class"].iloc[0]
    scores = method_scores(rows).dropna()
    pathogenic = rows.loc[scores.index, "pathogenic"].to_numpy()
    if pathogenic.all() or not pathogenic.any():
        scored = ", ".join(f"{peer} {n:,}" for peer, n in method_scores(rows).count().items())
        raise InputError(
            f"{variant_class}.peers",
            f"the test variants that every method scores lack a class (scored: {scored}); "
            "leave out the peer that scores the fewest",
        )

    figure = Figure(figsize=(9.5, 5.4), layout="constrained")
    whole, strip = figure.subplots(1, 2)
    for method, values in scores.items():
        measured = ranking_metrics(pathogenic, values.to_numpy())
        label = f"varcap {method}" if method == RECIPE else method
        label += f": AUROC {measured['auroc']:.3f}, hsr-AUC {measured['hsr_auc']:.3f}"
        for axes in (whole, strip):
            axes.plot(*roc_curve(pathogenic, values)[:2], label=label, **_style(method, peers))
    whole.axhspan(HIGH_SENSITIVITY, 1, color="0.92", zorder=0)
    whole.set(title="Whole curve", ylim=(0, 1.004))
    strip.set(title="Above 95% sensitivity", ylim=(HIGH_SENSITIVITY, 1.0002))
    for axes in (whole, strip):
        axes.plot([0, 1], [0, 1], color="0.7", linewidth=0.8, linestyle=":")
        axes.set(xlim=(0, 1), xlabel="Share of benign variants kept", ylabel="Sensitivity")
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(
        *whole.get_legend_handles_labels(),
        loc="outside lower center",
        ncols=min(len(scores.columns), 2),
        frameon=False,
    )

    title = f"{variant_class.capitalize()} variants in the run “{name}”"
    if rows["data"].iloc[0] == SIMULATED:
        title += " (simulated data: no evidence of accuracy)"
    title += f"\n{pathogenic.sum():,} pathogenic and {(~pathogenic).sum():,} benign, held out"
    if variant_class == "stopgain":
        title += ", label-blind"
    if len(scores) < len(rows):
        title += f" (of {len(rows):,}, those that every method scores)"
    figure.suptitle(title)
    for path in figures:
        # Without a date, the same results give the same PDF.
        figure.savefig(path, dpi=200, metadata={"Title": title, "CreationDate": None})


def _style(method: str, peers: Sequence[str]) -> dict[str, object]:
    if method == RECIPE:
        return {"color": _OUR_COLOUR, "linewidth": 2.2, "zorder": 3}
    dash, colour = divmod(peers.index(method), len(_PEER_COLOURS))
    return {
        "color": _PEER_COLOURS[colour],
        "linestyle": _PEER_DASHES[dash % len(_PEER_DASHES)],
        "linewidth": 1.2,
    }
