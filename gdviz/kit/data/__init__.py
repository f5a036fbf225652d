"""Tables of cells, and random numbers."""
