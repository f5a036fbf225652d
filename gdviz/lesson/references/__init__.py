"""Writing as in a paper: numbered things, references to them from any lesson, and citations."""
