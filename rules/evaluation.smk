rule predictions:
    input:
        folds=lambda w: expand(
            rules.fit.output.predictions,
            variant_class=w.variant_class,
            fold=PLAN.test_folds(w.variant_class),
        ),
        transcripts=rules.transcripts.output.store,
        peers=rules.peers.output.stores,
        inheritance=PLAN.store("inheritance") if "inheritance" in config["sources"] else [],
    output:
        table=RESULTS + "/tables/predictions_{variant_class}.tsv.gz",
    log:
        RESULTS + "/logs/predictions.{variant_class}.log",
    benchmark:
        RESULTS + "/logs/predictions.{variant_class}.time.tsv"
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        **step("evaluation.predictions:gather_predictions"),
    shell:
        STEP


rule tables:
    input:
        transcripts=rules.transcripts.output.store,
        predictions=expand(rules.predictions.output.table, variant_class=PLAN.classes),
        fits=rules.bundle.input.fits,
        funnels=expand(rules.dataset.output.funnel, variant_class=PLAN.classes),
    output:
        metrics=RESULTS + "/tables/metrics.tsv",
        features=RESULTS + "/tables/features.tsv",
        thresholds=RESULTS + "/tables/thresholds.tsv",
        labels=RESULTS + "/tables/labels.tsv",
    log:
        RESULTS + "/logs/tables.log",
    benchmark:
        RESULTS + "/logs/tables.time.tsv"
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        **step("evaluation.tables:write_tables", {"classes": PLAN.classes}),
    shell:
        STEP


rule roc_figure:
    input:
        predictions=rules.predictions.output.table,
    output:
        figures=multiext(RESULTS + "/figures/roc_{variant_class}", ".png", ".pdf"),
    log:
        RESULTS + "/logs/roc_figure.{variant_class}.log",
    benchmark:
        RESULTS + "/logs/roc_figure.{variant_class}.time.tsv"
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        **step("evaluation.roc_figure:draw_roc", {"name": config["name"], "peers": PLAN.peer_names}),
    shell:
        STEP
