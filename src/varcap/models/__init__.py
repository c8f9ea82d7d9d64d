"""Fitting, thresholds and the bundle."""
