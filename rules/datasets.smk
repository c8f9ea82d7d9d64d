rule dataset:
    input:
        label_files=lambda w: PLAN.files(f"{w.variant_class}.labels"),
        stores=lambda w: PLAN.stores(w.variant_class),
    output:
        dataset=RESULTS + "/datasets/{variant_class}.parquet",
        funnel=RESULTS + "/datasets/{variant_class}.funnel.parquet",
    log:
        RESULTS + "/logs/dataset.{variant_class}.log",
    benchmark:
        RESULTS + "/logs/dataset.{variant_class}.time.tsv"
    resources:
        mem_mb=4000,
        runtime=120,
    params:
        **step(
            "datasets.build:build_dataset",
            lambda w: PLAN.settings(w.variant_class, "labels", "max_frequency", "split", "seed"),
        ),
        stamps=lambda w: PLAN.stamps(f"{w.variant_class}.labels"),
    shell:
        STEP
