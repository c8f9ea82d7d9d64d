"""Labelled variants and their splits."""
