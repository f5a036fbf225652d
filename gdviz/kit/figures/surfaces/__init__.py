"""The graph of a function of a pair, in three dimensions."""
