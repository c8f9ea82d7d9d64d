rule score_exome:
    input:
        vcf=RESULTS + "/simulated/{exome}.vcf.gz",
        model=rules.bundle.output.bundle,
    output:
        output=RESULTS + "/scored/{exome}.vcf.gz",
    log:
        RESULTS + "/logs/score_exome.{exome}.log",
    benchmark:
        RESULTS + "/logs/score_exome.{exome}.time.tsv"
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        **step("scoring.annotate:score_vcf"),
    shell:
        STEP
