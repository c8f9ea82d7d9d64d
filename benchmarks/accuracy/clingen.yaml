# ClinGen's calibration sets: train on 2019, test on 2020.
name: clingen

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
    - {path: ../shared/data/missense/clingen_2019.vcf.gz, format: clinvar}
    - {path: ../shared/data/missense/clingen_2020.vcf.gz, format: clinvar, use: test}
  split: {by: files}
  scores:
    path: &table ../shared/data/missense/clingen.dbnsfp.tsv.gz
    columns:
      sift: SIFT_score
      polyphen2: Polyphen2_HVAR_score
      cadd: CADD_phred
      fathmm: FATHMM_score
      gerp: GERP++_RS
      phylop: phyloP100way_vertebrate
  peers:
    REVEL: {path: *table, column: REVEL_score}
