$schema: https://json-schema.org/draft/2020-12/schema
title: A varcap run
description: Relative paths start from the folder in which the workflow runs.
type: object
additionalProperties: false

$defs:
  path: &path {type: string, minLength: 1, pattern: "^[^{}]*$"}  # Braces are Snakemake's wildcards.
  column: &column {type: string, minLength: 1}

  classifier: &classifier
    labels:
      description: VCFs of labelled variants. Those of other classes are left out.
      type: array
      minItems: 1
      items:
        type: object
        additionalProperties: false
        required: [path, format]
        properties:
          path: *path
          format:
            description: clinvar takes labels from CLNSIG; population takes passing rows as benign.
            enum: [clinvar, population]
          use:
            description: The side on which the file's variants may stand.
            enum: [any, train, test]
            default: any
    max_frequency:
      description: A variant above this frequency in a population file leaves both classes.
      type: number
      exclusiveMinimum: 0
      maximum: 1
      default: 0.01
    split:
      type: object
      additionalProperties: false
      default: {}
      properties:
        by:
          description: >-
            codon and gene hold out a random share of those; gene_folds tests every gene in turn;
            files tests on the label files with `use: test`.
          enum: [codon, gene, gene_folds, files]
          default: codon
        test_share:
          description: For codon and gene.
          type: number
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          default: 0.1
        folds: {description: For gene_folds., type: integer, minimum: 2, maximum: 20, default: 5}
    threshold_folds:
      description: Folds inside the training set that give the threshold its held-out scores.
      type: integer
      minimum: 2
      maximum: 20
      default: 5
    peers:
      description: Other predictors to measure on the same rows, by the name to show.
      type: object
      default: {}
      maxProperties: 24
      propertyNames: {pattern: "^[A-Za-z][A-Za-z0-9_.+-]{0,39}$", not: {enum: [paper, extended]}}
      additionalProperties:
        type: object
        additionalProperties: false
        required: [path, column]
        properties:
          path: *path
          column: *column
          damaging:
            description: The damaging end. By default low for dbNSFP's SIFT, FATHMM, LRT and PROVEAN.
            enum: [high, low]

  trees: &trees {description: Boosting rounds., type: integer, minimum: 1, maximum: 50000}
  depth: &depth {description: A tree's greatest depth., type: integer, minimum: 1, maximum: 32}
  leaves: &leaves {description: A tree's most leaves., type: integer, minimum: 2, maximum: 4096}
  min_leaf: &min_leaf {description: A leaf's fewest variants., type: integer, minimum: 1}
  share: &share {type: number, exclusiveMinimum: 0, maximum: 1}

properties:
  name:
    description: Results go to results/<name>/.
    type: string
    pattern: "^[A-Za-z0-9][A-Za-z0-9_.-]{0,99}$"
    default: demo
  seed:
    description: Seeds the simulation, the splits and the learner.
    type: integer
    minimum: 0
    maximum: 2147483647
    default: 1

  simulation:
    description: Simulate every input. Such a config names no file.
    type: object
    additionalProperties: false
    properties:
      genes: {description: The genome's size., type: integer, minimum: 20, maximum: 40000, default: 200}
      exomes: {description: Patients to simulate., type: integer, minimum: 0, maximum: 100, default: 3}

  reference:
    type: object
    additionalProperties: false
    required: [assembly, genome, annotation]
    properties:
      assembly:
        description: The build of every input. With `simulated`, every result is marked so.
        enum: [GRCh37, GRCh38, simulated]
      genome: {<<: *path, description: FASTA.}
      annotation: {<<: *path, description: Ensembl or GENCODE GTF.}

  sources:
    description: Each is optional. Leaving one out drops its features.
    type: object
    additionalProperties: false
    default: {}
    properties:
      alignment: {<<: *path, description: UCSC exonAA; for missense.}
      phylop: {<<: *path, description: bigWig.}
      phastcons: {<<: *path, description: bigWig.}
      rvis: {<<: *path, description: The RVIS table of 2017.}
      constraint: {<<: *path, description: gnomAD's constraint table; for stopgains.}
      inheritance: {<<: *path, description: A table of gene and inheritance; for stopgains.}

  restrictions:
    description: Licence terms of your sources, to be stated in the bundle.
    type: array
    items: {type: string}
    default: []

  missense:
    type: object
    additionalProperties: false
    properties:
      <<: *classifier
      scores:
        description: Other predictors' scores as inputs, from a dbNSFP-style table.
        type: object
        additionalProperties: false
        required: [path, columns]
        properties:
          path: *path
          columns:
            description: The column for each feature. Leaving one out drops it.
            type: object
            minProperties: 1
            additionalProperties: *column
            propertyNames:
              enum: [sift, polyphen2, cadd, mutationtaster, mutationassessor, fathmm, lrt, metalr,
                     metasvm, siphy, gerp, phylop, phastcons, alphamissense, mpc, primateai]
      model:
        description: A quicker stand-in for M-CAP's 5,750 trees at a rate of 0.01.
        type: object
        additionalProperties: false
        default: {}
        properties:
          trees: {<<: *trees, default: 400}
          depth: {<<: *depth, default: 6}
          leaves: {<<: *leaves, default: 64}
          min_leaf: {<<: *min_leaf, default: 3}
          learning_rate: {<<: *share, description: Each tree's weight., default: 0.03}
          feature_share: {<<: *share, description: Features drawn for each tree., default: 0.3}

  stopgain:
    type: object
    additionalProperties: false
    properties:
      <<: *classifier
      model:
        description: The settings of X-CAP's released model.
        type: object
        additionalProperties: false
        default: {}
        properties:
          trees: {<<: *trees, default: 750}
          depth: {<<: *depth, default: 12}
          leaves: {<<: *leaves, default: 31}
          min_leaf: {<<: *min_leaf, default: 20}
          learning_rate: {<<: *share, description: Each tree's weight., default: 0.1}
          feature_share: {<<: *share, description: Features drawn for each tree., default: 1}
