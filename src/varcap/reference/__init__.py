"""Transcripts, consequences and the annotation stores that features read."""
