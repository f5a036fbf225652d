"""A Jupyter notebook as a lesson's Markdown. Only a course that has one imports this."""
