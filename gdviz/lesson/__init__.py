"""A page from source to HTML: reading it, running it, and its maths. MkDocs is not needed."""
