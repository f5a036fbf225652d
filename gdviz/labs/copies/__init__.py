"""A lab with all that it reaches, frozen as it stood, to be copied for each run or shipped."""
