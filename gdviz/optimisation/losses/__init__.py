"""Losses on data: each is a mean over examples."""
