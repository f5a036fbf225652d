"""Questions, editable code and other libraries' objects, as HTML."""
