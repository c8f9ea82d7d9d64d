"""The simulated files, and the config that reads them."""

from pathlib import Path
from typing import Any

from varcap.assemblies import SIMULATED

FILES = {
    "genome": "genome.fa.gz",
    "annotation": "genes.gtf.gz",
    "alignment": "multiz100way.exonAA.fa.gz",
    "phylop": "phyloP.bw",
    "phastcons": "phastCons.bw",
    "rvis": "rvis.tsv",
    "constraint": "constraint.tsv",
    "inheritance": "inheritance.tsv",
    "scores": "dbnsfp.tsv.gz",
    "clinvar": "clinvar.vcf.gz",
    "population": "population.vcf.gz",
}
SCORE_COLUMNS = {
    "sift": "SIFT_score",
    "polyphen2": "Polyphen2_HVAR_score",
    "cadd": "CADD_phred",
    "mutationtaster": "MutationTaster_score",
    "mutationassessor": "MutationAssessor_score",
    "fathmm": "FATHMM_score",
    "lrt": "LRT_score",
    "metalr": "MetaLR_score",
    "metasvm": "MetaSVM_score",
    "siphy": "SiPhy_29way_logOdds",
    "gerp": "GERP++_RS",
}


def simulated_config(folder: Path) -> dict[str, Any]:
    paths = {name: str(folder / file) for name, file in FILES.items()}
    sources = ["alignment", "phylop", "phastcons", "rvis", "constraint", "inheritance"]

    def classifier(*peers: str) -> dict[str, Any]:
        return {
            "labels": [{"path": paths[name], "format": name} for name in ("clinvar", "population")],
            "peers": {
                f"simulated_{peer}": {"path": paths["scores"], "column": SCORE_COLUMNS[peer]}
                for peer in peers
            },
        }

    return {
        "reference": {
            "assembly": SIMULATED,
            **{key: paths[key] for key in ("genome", "annotation")},
        },
        "sources": {name: paths[name] for name in sources},
        "missense": classifier("cadd", "metalr", "sift")
        | {"scores": {"path": paths["scores"], "columns": SCORE_COLUMNS}},
        "stopgain": classifier("cadd"),
    }
