"""High-sensitivity classifiers for rare missense and stopgain variants."""

__version__ = "0.1.0"
