"""Running a method, judging how it ended, and the `Run` that authors get."""
