"""The first subject, built on the kit as an author's own module could be."""
