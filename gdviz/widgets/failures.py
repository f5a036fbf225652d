"""Why the browser's Python may fail, in a learner's terms. web/code/service.js tells which."""

from gdviz.kit.text.labels import say


def python_failures() -> dict[str, str]:
    """Return the text for each cause, other than a download that failed."""
    return {
        "crashed": say("Python ran out of memory or stopped unexpectedly."),
        "blocked": say(
            "This site's security policy does not let Python run. "
            "Open the lesson from another site, or from a downloaded copy."
        ),
        "unsupported": say(
            "This browser cannot run Python: it is too old, or has WebAssembly switched off."
        ),
    }
