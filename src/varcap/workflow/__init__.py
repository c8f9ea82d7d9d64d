"""What the Snakemake rules need: configuration, and a way to call each step."""
