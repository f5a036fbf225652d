"""Lessons as a site: the MkDocs plugin, the theme and search."""
