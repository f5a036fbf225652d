"""Running each page's code in a process of its own, and remembering what came of it."""
