"""Holding an engine to what Python shows, on settings that a learner could reach."""
