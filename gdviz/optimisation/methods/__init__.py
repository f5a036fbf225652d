"""The built-in methods, a family to a file. Each is a generator that reads like its equation."""
