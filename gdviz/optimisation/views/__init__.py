"""Pictures of runs: their charts, tables and players."""
