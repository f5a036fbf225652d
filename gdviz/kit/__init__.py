"""The lesson kit. It knows no subject, and keeps to the subset that also runs in the browser."""
