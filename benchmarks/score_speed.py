"""Times the whole `varcap score` process beside bcftools. Run it with `make speed`."""

import re
import statistics
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from helpers import COLUMNS, VARCAP, gtf_rows, read_lines, write_gff3

from varcap.coordinates import CONTIGS, describe, pack_sites, pack_snvs
from varcap.reference.transcripts import Transcripts

DATA = Path("../shared/data")
MODEL = Path("results/patients/model")
RUNS = 3


def measure(*command: str | Path) -> str:
    """The median time, and the peak memory as GNU time reports it."""
    seconds, peaks = [], []
    for _ in range(RUNS):
        start = time.perf_counter()
        finished = subprocess.run(
            ["time", "-f", "%M", *command], capture_output=True, text=True, check=True
        )
        seconds.append(time.perf_counter() - start)
        peaks.append(int(finished.stderr.split()[-1]))
    return f"{statistics.median(seconds):.2f} s, {max(peaks) / 1024:.0f} MB"


def write_random_vcf(path: Path, rows: int, coding_share: float, samples: int) -> Path:
    transcripts = Transcripts.load(MODEL / "reference" / "transcripts")
    rng = np.random.default_rng(0)
    index = rng.integers(0, len(transcripts.sequence), int(rows * coding_share))
    owner = transcripts.transcript_at(index)
    contigs = rng.integers(1, 23, rows)
    sites = pack_sites(contigs, rng.integers(1, transcripts.contig_lengths[contigs]))
    ref = rng.integers(0, 4, rows)
    sites[: len(index)] = transcripts.site_at(index)
    ref[: len(index)] = transcripts.forward_base(index, owner)
    coding, segment, index = transcripts.locate(sites)
    ref[coding] = transcripts.forward_base(index, transcripts.segment_transcript[segment])
    snvs = np.sort(pack_snvs(sites, ref, (ref + rng.integers(1, 4, rows)) % 4))

    genotypes = rng.choice(["0/0", "0/1", "1/1"], (100, samples), p=[0.8, 0.15, 0.05])
    tails = ["50\tPASS\tDP=30;MQ=60\tGT\t" + "\t".join(row) for row in genotypes]
    header = [
        "##fileformat=VCFv4.2",
        *(f"##contig=<ID={name}>" for name in CONTIGS[1:]),
        *(f'##INFO=<ID={key},Number=1,Type=Integer,Description="">' for key in ("DP", "MQ")),
        '##FORMAT=<ID=GT,Number=1,Type=String,Description="">',
        "\t".join([COLUMNS, "FORMAT", *(f"s{number}" for number in range(samples))]),
    ]
    with path.open("w") as file:
        print(*header, sep="\n", file=file)
        for number, chrom, pos, old, new in pd.DataFrame(describe(snvs)).itertuples():
            file.write(f"{chrom}\t{pos}\t.\t{old}\t{new}\t{tails[number % len(tails)]}\n")
    subprocess.run(["bgzip", path], check=True)
    return path.with_suffix(".vcf.gz")


def main(scratch: Path) -> None:
    out = scratch / "out.vcf.gz"

    def score(vcf: Path) -> str:
        return measure(VARCAP, "score", vcf, "--model", MODEL, "-o", out)

    print("| Input | `varcap score` | Peer | Its time |\n|---|---|---|---|")
    exome = DATA / "exomes/NA12878.exome.GRCh38.vcf.gz"
    ours = score(exome)
    # bcftools csq stops at a REF that differs from the genome, so it gets only rows that match.
    rows = [row for row in read_lines(out) if not re.search("=ref_mismatch|=outside_cds", row)]
    matching = scratch / "matching.vcf"
    matching.write_text("\n".join([*rows, ""]))
    gff3 = write_gff3(scratch / "genes.gff3", gtf_rows(DATA / "reference/genes.gtf.gz"))
    genome = DATA / "reference/genome.fa.gz"
    csq = ["csq", "-l", "-f", genome, "-g", gff3, "-Oz", "-o", out, matching]
    print(f"| NA12878 exome | {ours} | `bcftools csq -l` | {measure('bcftools', *csq)} |")

    shapes = {
        "5,000,000 random rows, 1% coding": (5_000_000, 0.005, 1),
        "500,000 random coding rows": (500_000, 1.0, 1),
        "50,000 random coding rows, 2,504 samples": (50_000, 1.0, 2504),
    }
    for number, (name, shape) in enumerate(shapes.items()):
        vcf = write_random_vcf(scratch / f"{number}.vcf", *shape)
        view = measure("bcftools", "view", "-Oz", "-o", out, vcf)
        print(f"| {name} | {score(vcf)} | `bcftools view` | {view} |", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
