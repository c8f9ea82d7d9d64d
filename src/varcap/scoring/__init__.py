"""Annotation of patient VCFs."""
