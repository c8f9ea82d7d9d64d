"""Our stopgain features beside those that X-CAP's authors computed on chromosome 21."""

import numpy as np
import pandas as pd
import pytest
from helpers import snvs

from varcap.features.stopgain import stopgain_features
from varcap.features.tallies import Tallies
from varcap.reference.annotations import Annotations
from varcap.reference.build_genes import build_rvis
from varcap.reference.consequences import Effect, call_consequences

STRUCTURAL = {
    "from_cds_start": "distance_from_cds_start",
    "from_cds_end": "distance_from_cds_end",
    "relative_cds_position": "relative_location_in_cds",
    "from_exon_start": "distance_from_exon_start",
    "from_exon_end": "distance_from_exon_end",
    "relative_exon_position": "relative_location_in_exon",
    "exon_length": "exon_length",
    "exon_number": "overlapped_exon_num",
    "exon_count": "num_exons",
    "on_autosome": "on_autosome",
    "on_x": "on_X",
    "on_y": "on_Y",
    "to_last_junction": "dist_from_last_exon_exon_junction",
    "nmd_share": "%_transcripts_with_nmd",
    "stop_tag": "TAG",
    "stop_taa": "TAA",
    "stop_tga": "TGA",
    "to_next_start_codon": "dist_to_next_start_codon",
}


@pytest.fixture(scope="module")
def both(shared, real_transcripts, tmp_path_factory):
    """Ours and theirs, for the variants that are stopgains in the same transcripts."""
    folder = tmp_path_factory.mktemp("xcap")
    real_transcripts.save(folder / "transcripts")
    rvis = shared / "data/reference/RVIS_Unpublished_ExACv2_March2017.txt"
    build_rvis(rvis, folder / "transcripts", folder / "rvis")
    annotations = Annotations.load([folder / "transcripts", folder / "rvis"])

    theirs = pd.read_csv(shared / "data/stopgain/xcap_published.chr21.tsv", sep="\t")
    variants = snvs(theirs[["chrom", "pos", "ref", "alt"]].to_numpy())
    consequences = call_consequences(real_transcripts, variants)
    stops = consequences.only(Effect.STOPGAIN)
    names = pd.Series(real_transcripts.transcript_id[stops.transcript]).str[:15]
    our_sets = names.groupby(stops.variant).agg(set).reindex(theirs.index)
    same = our_sets == theirs["annovar"].str.findall(r"ENST\d+").map(set)

    nothing = Tallies.count(real_transcripts, variants[:0], np.zeros((0, 2), bool), np.zeros(0))
    table = stopgain_features(annotations, consequences, nothing, np.zeros(len(variants), bool))
    ours = pd.DataFrame(table.columns, table.variant).reindex(theirs.index)
    return ours[same].astype(float), theirs[same]


def agreement(both, ours, theirs):
    agrees = np.isclose(both[0][ours], both[1][theirs])
    print(f"{ours}: {agrees.sum()} of {len(agrees)}")
    return agrees.mean()


def test_about_300_rows_are_comparable(both):
    assert len(both[0]) == 301


@pytest.mark.parametrize(("ours", "theirs"), STRUCTURAL.items())
def test_structural_features(both, ours, theirs):
    assert agreement(both, ours, theirs) >= 0.99


def test_spliced_out(both):
    # It depends on the gene's other isoforms, which changed between GENCODE 33 and 43.
    assert agreement(both, "spliced_out", "can_be_spliced_out") >= 0.89


def test_rvis(both):
    assert agreement(both, "rvis", "rvis") >= 0.99
