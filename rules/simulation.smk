if "simulation" in config:

    rule simulate:
        output:
            **PLAN.simulated_files,
            exomes=expand(RESULTS + "/simulated/{exome}.vcf.gz", exome=PLAN.exomes),
        log:
            RESULTS + "/logs/simulate.log",
        benchmark:
            RESULTS + "/logs/simulate.time.tsv"
        resources:
            mem_mb=8000,
            runtime=120,
        params:
            **step(
                "simulation.build:simulate",
                {"genes": config["simulation"]["genes"], "seed": config["seed"]},
            ),
        shell:
            STEP
