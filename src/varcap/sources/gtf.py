"""Protein-coding transcripts from an Ensembl or GENCODE GTF."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from xopen import xopen

from varcap.coordinates import contig_codes, pack_sites
from varcap.errors import InputError
from varcap.sources.files import reading

_COLUMNS = ["chrom", "source", "feature", "start", "end", "score", "strand", "frame", "attributes"]
_PARTS = ["exon", "CDS", "start_codon", "stop_codon", "Selenocysteine"]


@dataclass(frozen=True)
class Annotation:
    # By transcript_id: gene_id, gene_name, contig, minus, mane, canonical, partial.
    transcripts: pd.DataFrame
    # transcript_id, feature, and the half-open sites start and end.
    parts: pd.DataFrame


def read_gtf(path: Path) -> Annotation:
    transcripts, parts = [], []
    with reading(path), xopen(path, "rb", threads=0) as file:
        batches = pyarrow.csv.open_csv(
            file,
            pyarrow.csv.ReadOptions(column_names=_COLUMNS, block_size=16 << 20, use_threads=False),
            pyarrow.csv.ParseOptions(
                delimiter="\t",
                quote_char=False,
                invalid_row_handler=lambda row: (
                    "skip" if row.text.startswith("#") or not row.text.strip() else "error"
                ),
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(_COLUMNS, pa.string())
                | dict.fromkeys(["start", "end"], pa.int64())
            ),
        )
        for batch in batches:
            transcripts.append(_coding_transcripts(_rows(batch, ["transcript"])))
            parts.append(_parts(_rows(batch, _PARTS)))
    if not sum(map(len, transcripts)):
        raise InputError(path, "no protein_coding `transcript` rows: is it Ensembl or GENCODE GTF?")
    coding = pd.concat(transcripts).set_index("transcript_id")
    if coding.index.has_duplicates:
        repeated = coding.index[coding.index.duplicated()][0]
        raise InputError(path, f"transcript {repeated} is listed twice")
    all_parts = pd.concat(parts, ignore_index=True)
    return Annotation(coding, all_parts[all_parts["transcript_id"].isin(coding.index)])


def _rows(batch: pa.RecordBatch, features: list[str]) -> pd.DataFrame:
    return batch.filter(pc.is_in(batch["feature"], pa.array(features))).to_pandas()


def _attribute(rows: pd.DataFrame, key: str) -> pd.Series:
    found = pc.extract_regex(pa.array(rows["attributes"]), rf'\b{key} "(?P<value>[^"]*)"')
    return pc.struct_field(found, "value").to_pandas()


def _coding_transcripts(rows: pd.DataFrame) -> pd.DataFrame:
    gene_id = _attribute(rows, "gene_id")
    transcripts = pd.DataFrame(
        {
            "transcript_id": _attribute(rows, "transcript_id"),
            "gene_id": gene_id.str.replace(r"\..*", "", regex=True),
            "gene_name": _attribute(rows, "gene_name").fillna(gene_id),
            "contig": contig_codes(rows["chrom"].tolist()),
            "minus": rows["strand"] == "-",
            "mane": rows["attributes"].str.contains('tag "MANE_Select"'),
            "canonical": rows["attributes"].str.contains('tag "Ensembl_canonical"'),
            "partial": rows["attributes"].str.contains('tag "cds_(?:start|end)_NF"'),
        }
    )
    # Ensembl 75 has the biotype in column 2.
    biotype = _attribute(rows, "transcript_(?:bio)?type").fillna(rows["source"])
    return transcripts[biotype == "protein_coding"]


def _parts(rows: pd.DataFrame) -> pd.DataFrame:
    contigs = contig_codes(rows["chrom"].tolist())
    return pd.DataFrame(
        {
            "transcript_id": _attribute(rows, "transcript_id"),
            "feature": rows["feature"],
            "start": pack_sites(contigs, rows["start"].to_numpy(dtype="int64")),
            "end": pack_sites(contigs, rows["end"].to_numpy(dtype="int64") + 1),
        }
    )
