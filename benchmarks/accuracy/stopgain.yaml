# X-CAP's validation set, from gene tables and position alone.
name: stopgain

reference:
  assembly: GRCh38
  genome: ../shared/data/reference/genome.fa.gz
  annotation: ../shared/data/reference/genes.gtf.gz

sources:
  rvis: ../shared/data/reference/RVIS_Unpublished_ExACv2_March2017.txt
  constraint: ../shared/data/reference/gnomad_constraint.tsv.gz
  inheritance: ../shared/data/reference/inheritance.tsv

stopgain:
  labels:
    - {path: ../shared/data/stopgain/clinvar_2020.vcf.gz, format: clinvar}
    - {path: ../shared/data/stopgain/clinvar_2024.vcf.gz, format: clinvar}
    - {path: ../shared/data/stopgain/xcap_test.gnomad2.vcf.gz, format: population}
    - {path: ../shared/data/stopgain/xcap_validation.clinvar.vcf.gz, format: clinvar, use: test}
    - {path: ../shared/data/stopgain/xcap_validation.gnomad3.vcf.gz, format: population, use: test}
  split: {by: files}
