# The default run: small, simulated and offline. config/schema.yaml describes every key.
# A file given with --configfile replaces this one; nothing is inherited from it.
name: demo
seed: 1

simulation:
  genes: 200
  exomes: 3

missense:
  split: {by: codon, test_share: 0.2}

stopgain:
  split: {by: codon, test_share: 0.2}
