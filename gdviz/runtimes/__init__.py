"""The browser's JavaScript and Python, run at build time, and the parts that a page loads."""
