"""What can be shown: tables, players, timelines, paths, and a player that asks."""
