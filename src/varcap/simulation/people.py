"""Variants seen in patients and in the population, and whole exomes, as VCFs."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
from xopen import xopen

from varcap.coordinates import CONTIGS, describe
from varcap.reference.consequences import Consequences, Effect
from varcap.simulation.truth import Truth
from varcap.sources.vcf import FIXED_COLUMNS

_ALLELES = 250_000
_INDEL_SHARE = 0.05


def observe(rng: np.random.Generator, truth: Truth, changes: Consequences) -> pd.DataFrame:
    """Of all possible SNVs, those that someone has: snv, significance, count, homozygotes."""
    size = len(changes)
    damage, mode = truth.damage(changes), truth.mode[changes.gene]
    # Stopgains are twenty times fewer, and need more of their share to train on.
    rate = np.where(changes.effect == Effect.STOPGAIN, 0.15, 0.01)
    harm = damage * (mode != "")
    draw = rng.random(size) / rate
    significance = np.select(
        [draw < 0.7 * harm**2, draw < 0.7 * harm, draw > 1 / rate - 0.05 * (1 - damage)],
        ["Pathogenic", "Uncertain_significance", "Likely_benign"],
        "",
    )
    in_population = rng.random(size) < 1.5 * rate * (1 - damage * truth.selection[changes.gene])
    ceiling = np.where(harm > 0.5, 200, _ALLELES // 2)
    count = in_population * np.minimum(rng.zipf(1.35, size), ceiling)
    homozygotes = rng.binomial(count // 2, (count / _ALLELES + 0.01) * (harm < 0.5))
    seen = pd.DataFrame(
        {
            "snv": changes.snv,
            "significance": significance,
            "count": count,
            "homozygotes": homozygotes,
        }
    )
    return seen[(significance != "") | in_population]


def write_clinvar(seen: pd.DataFrame, path: Path) -> None:
    listed = seen[seen["significance"] != ""]
    meta = ['##INFO=<ID=CLNSIG,Number=.,Type=String,Description="Classification">']
    _write_vcf(path, meta, _rows(listed, "").assign(info="CLNSIG=" + listed["significance"]))


def write_population(rng: np.random.Generator, seen: pd.DataFrame, path: Path) -> None:
    present = seen[seen["count"] > 0]
    fields = {"AC": "A,Type=Integer", "AN": "1,Type=Integer", "AF": "A,Type=Float"}
    fields["nhomalt"] = fields["AC"]
    meta = [f'##INFO=<ID={key},Number={kind},Description="{key}">' for key, kind in fields.items()]
    rows = _rows(present, "chr").assign(
        filter=rng.choice(["PASS", "RF"], len(present), p=[0.97, 0.03]),
        info=[
            f"AC={count};AN={_ALLELES};AF={count / _ALLELES:.5e};nhomalt={homozygotes}"
            for count, homozygotes in zip(present["count"], present["homozygotes"], strict=True)
        ],
    )
    _write_vcf(path, [*meta, '##FILTER=<ID=RF,Description="Failed">'], rows)


def write_exome(rng: np.random.Generator, truth: Truth, seen: pd.DataFrame, path: Path) -> None:
    """Population alleles by their frequency, a few rare ones, one pathogenic one, and indels."""
    frequency = (seen["count"] / _ALLELES + 0.005) * (seen["count"] > 0)
    copies = pd.Series(rng.binomial(2, frequency), seen.index)
    copies[rng.choice(seen.index[seen["significance"] == "Pathogenic"])] = 1
    rows = _rows(seen[copies > 0], "chr").assign(format="GT")
    rows["genotype"] = copies.map({1: "0/1", 2: "1/1"})
    insertion = rng.random(len(rows)) < _INDEL_SHARE
    rows["alt"] = rows["alt"].mask(insertion, rows["ref"] + rows["alt"])
    meta = ['##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">']
    meta += [
        f"##contig=<ID=chr{CONTIGS[contig]},length={length}>"
        for contig, length in enumerate(truth.transcripts.contig_lengths)
        if length
    ]
    _write_vcf(path, meta, rows, ["FORMAT", f"simulated_{path.name.partition('.')[0]}"])


def _rows(variants: pd.DataFrame, prefix: str) -> pd.DataFrame:
    rows = pd.DataFrame(describe(variants["snv"].to_numpy()), variants.index)
    rows.insert(2, "id", ".")
    return rows.assign(chrom=prefix + rows["chrom"], qual=".", filter=".", info=".")


def _write_vcf(path: Path, meta: list[str], rows: pd.DataFrame, more: Iterable[str] = ()) -> None:
    header = ["##fileformat=VCFv4.2", "##source=simulated by varcap", *meta]
    with xopen(path, "wt", threads=0) as file:
        file.write("\n".join([*header, "\t".join([*FIXED_COLUMNS, *more]), ""]))
        rows.to_csv(file, sep="\t", header=False, index=False)
