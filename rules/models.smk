rule fit:
    input:
        dataset=rules.dataset.output.dataset,
        stores=lambda w: PLAN.stores(w.variant_class),
    output:
        fitted=directory(RESULTS + "/fits/{variant_class}/{fold}"),
        predictions=RESULTS + "/fits/{variant_class}/{fold}.parquet",
    log:
        RESULTS + "/logs/fit.{variant_class}.{fold}.log",
    benchmark:
        RESULTS + "/logs/fit.{variant_class}.{fold}.time.tsv"
    resources:
        mem_mb=4000,
        runtime=120,
    params:
        **step(
            "models.fit:fit_fold",
            lambda w: PLAN.settings(w.variant_class, "model", "threshold_folds", "seed"),
        ),
    shell:
        STEP


rule bundle:
    input:
        fits=[PLAN.shipped_fit(name) for name in PLAN.classes],
        stores=PLAN.stores(*PLAN.classes),
    output:
        bundle=directory(RESULTS + "/model"),
    log:
        RESULTS + "/logs/bundle.log",
    benchmark:
        RESULTS + "/logs/bundle.time.tsv"
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        **step(
            "models.bundle:write_bundle",
            {
                "name": config["name"],
                "classes": PLAN.classes,
                "sources": PLAN.training_files,
                "restrictions": config["restrictions"],
            },
        ),
    shell:
        STEP
