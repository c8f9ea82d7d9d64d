"""Simulated inputs for the default run, in the upstream formats."""
