"""The `gdviz` theme: Material, with the widgets' assets and nothing fetched from any host."""

from gdviz.kit.text.labels import say


def words() -> dict[str, str]:
    """Return the interface text that the templates add to Material's own."""
    return {
        "dark": say("Dark theme"),
        "lost": say("Page not found"),
        "blocked": say("Scripts are blocked here, so parts of this page may not work."),
        "old": say(
            "This browser is too old, so parts of this page may not work. "
            "Safari must be 16.4 or later."
        ),
    }
