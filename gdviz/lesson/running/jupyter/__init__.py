"""Running a notebook's cells so that they show what they would in Jupyter."""
