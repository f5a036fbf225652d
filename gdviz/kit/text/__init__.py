"""Labels, numbers as text, markup, and checks on arguments."""
