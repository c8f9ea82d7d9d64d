import gzip
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import yaml

from varcap.coordinates import contig_code, pack_sites, pack_snvs

ROOT = Path(__file__).parents[1]
VARCAP = str(Path(sys.executable).with_name("varcap"))
COLUMNS = "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO"

_QUICK = {"split": {"test_share": 0.25}, "model": {"trees": 60}, "threshold_folds": 3}
SMALL_RUN = {
    "name": "small",
    "simulation": {"genes": 100, "exomes": 1},
    "missense": _QUICK,
    "stopgain": _QUICK,
}


def run_workflow(folder, config, *options):
    (folder / "my run.yaml").write_text(yaml.safe_dump(config))
    return subprocess.run(
        [VARCAP, "run", "--cores", "2", *options, "--configfile", "my run.yaml"],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def snv(chrom, pos, ref, alt):
    site = pack_sites(contig_code(str(chrom)), int(pos))
    return int(pack_snvs(site, "ACGT".index(ref), "ACGT".index(alt)))


def snvs(rows):
    return np.array([snv(*row) for row in rows], dtype=np.int64)


def write_vcf(path, rows, meta=()):
    """Rows are (chrom, pos, ref, alt), then optionally INFO and FILTER."""
    lines = ["##fileformat=VCFv4.2", *meta, COLUMNS]
    for chrom, pos, ref, alt, *rest in rows:
        info, row_filter = [*rest, ".", "."][:2]
        lines.append(f"{chrom}\t{pos}\t.\t{ref}\t{alt}\t.\t{row_filter}\t{info}")
    path.write_text("\n".join(lines) + "\n")
    return path


def read_lines(path):
    with (gzip.open if path.suffix in (".gz", ".bgz") else open)(path, "rt") as file:
        return file.read().splitlines()


def gtf_rows(path):
    """Each transcript's rows, as lists of fields."""
    rows = defaultdict(list)
    for line in read_lines(path):
        if transcript := re.search(r'transcript_id "([^"]+)"', line):
            rows[transcript[1]].append(line.split("\t"))
    return rows


def coding_positions(rows):
    """A transcript's CDS and stop codon, 5' to 3'."""
    parts = [row for row in rows if row[2] in ("CDS", "stop_codon")]
    positions = [p for row in parts for p in range(int(row[3]), int(row[4]) + 1)]
    return sorted(positions, reverse=rows[0][6] == "-")


def write_gff3(path, transcripts):
    """Ensembl's dialect, in which the CDS includes the stop codon. Each isoform is its own gene."""
    lines = []
    for number, (name, rows) in enumerate(transcripts.items()):
        chrom, _, _, start, end, _, strand, *_ = rows[0]
        name = name.partition(".")[0]
        gene, coding = f"gene:ENSG{number:011}", "biotype=protein_coding"
        features = [
            ("gene", start, end, ".", f"ID={gene};{coding};Name=G{number}"),
            ("mRNA", start, end, ".", f"ID=transcript:{name};Parent={gene};{coding}"),
        ]
        positions, before = set(coding_positions(rows)), 0
        exons = [(int(row[3]), int(row[4])) for row in rows if row[2] == "exon"]
        for start, end in sorted(exons, reverse=strand == "-"):
            features.append(("exon", start, end, ".", f"Parent=transcript:{name}"))
            if part := positions.intersection(range(start, end + 1)):
                features.append(
                    ("CDS", min(part), max(part), -before % 3, f"Parent=transcript:{name}")
                )
                before += len(part)
        lines += [
            f"{chrom}\t.\t{kind}\t{start}\t{end}\t.\t{strand}\t{phase}\t{attributes}\n"
            for kind, start, end, phase, attributes in features
        ]
    path.write_text("".join(lines))
    return path
