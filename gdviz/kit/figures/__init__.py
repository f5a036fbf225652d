"""From data coordinates to SVG: scales, windows, marks and labels."""
