# CAGI's rare missense variants, in five folds by gene. Like M-CAP, it trains on rare ones only.
name: cagi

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
    - {path: ../shared/data/missense/cagi_rare.vcf.gz, format: clinvar}
  split: {by: gene_folds, folds: 5}
  scores:
    path: &table ../shared/data/missense/cagi.dbnsfp.tsv.gz
    # No mutationtaster: without MutationTaster_pred, its score does not say which way it points.
    columns:
      sift: SIFT_score
      polyphen2: Polyphen2_HVAR_score
      cadd: CADD_raw
      mutationassessor: MutationAssessor_score
      fathmm: FATHMM_score
      lrt: LRT_score
      metalr: MetaLR_score
      metasvm: MetaSVM_score
      siphy: SiPhy_29way_logOdds
      gerp: GERP++_RS
      phylop: phyloP100way_vertebrate
      phastcons: phastCons100way_vertebrate
  peers:
    M-CAP: {path: *table, column: M-CAP_score}
    MetaLR: {path: *table, column: MetaLR_score}
    CADD: {path: *table, column: CADD_raw}
    REVEL: {path: *table, column: REVEL_score}
