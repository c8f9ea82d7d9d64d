from pathlib import Path

from snakemake.utils import min_version

from varcap.workflow.config import resolve_config
from varcap.workflow.plan import Plan
from varcap.workflow.steps import STEP, step

min_version("9.27")

HERE = Path(str(workflow.current_basedir))

# Snakemake would merge a user's file over the default one, and fill its gaps with simulated data.
if not workflow.overwrite_configfiles:

    configfile: str(HERE / "config.yaml")


config = resolve_config(
    config, HERE / "config" / "schema.yaml", ", ".join(map(str, workflow.configfiles))
)
PLAN = Plan(config)
RESULTS = PLAN.results


wildcard_constraints:
    variant_class="missense|stopgain",
    fold=r"\d+|all",


include: "rules/simulation.smk"
include: "rules/reference.smk"
include: "rules/datasets.smk"
include: "rules/models.smk"
include: "rules/evaluation.smk"
include: "rules/scoring.smk"


rule all:
    default_target: True
    input:
        rules.bundle.output,
        rules.tables.output,
        expand(rules.roc_figure.output.figures, variant_class=PLAN.classes),
        expand(rules.score_exome.output.output, exome=PLAN.exomes),


rule reference:
    input:
        PLAN.stores(*PLAN.classes),


rule datasets:
    input:
        expand(rules.dataset.output.dataset, variant_class=PLAN.classes),
