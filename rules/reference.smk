rule transcripts:
    input:
        genome=config["reference"]["genome"],
        annotation=config["reference"]["annotation"],
    output:
        store=directory(PLAN.store("transcripts")),
    log:
        RESULTS + "/logs/transcripts.log",
    benchmark:
        RESULTS + "/logs/transcripts.time.tsv"
    resources:
        mem_mb=4000,
        runtime=20,
    params:
        **step(
            "reference.build_transcripts:build_transcripts",
            {"assembly": config["reference"]["assembly"]},
        ),
        stamps=PLAN.stamps("reference.genome", "reference.annotation"),
    shell:
        STEP


BUILDERS = {
    "alignment": "reference.build_alignment:build_alignment",
    "phylop": "reference.build_track:build_track",
    "phastcons": "reference.build_track:build_track",
    "rvis": "reference.build_genes:build_rvis",
    "constraint": "reference.build_genes:build_constraint",
    "inheritance": "reference.build_genes:build_inheritance",
}

for source, path in config["sources"].items():

    rule:
        name:
            source
        input:
            source=path,
            transcripts=rules.transcripts.output.store,
        output:
            store=directory(PLAN.store(source)),
        log:
            f"{RESULTS}/logs/{source}.log",
        benchmark:
            f"{RESULTS}/logs/{source}.time.tsv"
        resources:
            mem_mb=6000,
            runtime=30,
        params:
            **step(BUILDERS[source]),
            stamps=PLAN.stamps(f"sources.{source}"),
        shell:
            STEP


if PLAN.files("missense.scores"):

    rule scores:
        input:
            source=PLAN.files("missense.scores"),
            transcripts=rules.transcripts.output.store,
        output:
            store=directory(PLAN.store("scores")),
        log:
            RESULTS + "/logs/scores.log",
        benchmark:
            RESULTS + "/logs/scores.time.tsv"
        resources:
            mem_mb=8000,
            runtime=120,
        params:
            **step(
                "reference.build_scores:build_input_scores",
                {"columns": config["missense"]["scores"]["columns"]},
            ),
            stamps=PLAN.stamps("missense.scores"),
        shell:
            STEP


rule peers:
    input:
        tables=lambda w: PLAN.files(f"{w.variant_class}.peers"),
        transcripts=rules.transcripts.output.store,
    output:
        stores=directory(PLAN.store("{variant_class}_peers")),
    log:
        RESULTS + "/logs/peers.{variant_class}.log",
    benchmark:
        RESULTS + "/logs/peers.{variant_class}.time.tsv"
    resources:
        mem_mb=8000,
        runtime=120,
    params:
        **step(
            "reference.build_scores:build_peer_scores",
            lambda w: PLAN.settings(w.variant_class, "peers"),
        ),
        stamps=lambda w: PLAN.stamps(f"{w.variant_class}.peers"),
    shell:
        STEP
