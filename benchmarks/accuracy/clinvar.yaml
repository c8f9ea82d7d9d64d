# ClinVar 2025 in five folds by gene, with no other predictor's score as an input.
name: clinvar

reference:
  assembly: GRCh38
  genome: ../shared/data/reference/genome.fa.gz
  annotation: ../shared/data/reference/genes.gtf.gz

sources:
  alignment: ../shared/data/reference/mammals64.exonAA.fa.gz
  rvis: ../shared/data/reference/RVIS_Unpublished_ExACv2_March2017.txt
  inheritance: ../shared/data/reference/inheritance.tsv

missense:
  labels:
    - {path: ../shared/data/missense/clinvar_2025.vcf.gz, format: clinvar}
  split: {by: gene_folds, folds: 5}
  peers:
    AlphaMissense: {path: ../shared/data/missense/alphamissense.tsv.gz, column: AlphaMissense_score}
