"""Labs: their controls, their engines, and the check that chooses between those."""
