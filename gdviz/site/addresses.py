"""Pages are `lesson.html`, which a folder can open, unless the author asks for `lesson/`."""

import warnings
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File
from mkdocs.structure.pages import Page


def keep_directory_urls(config: MkDocsConfig) -> None:
    """Honour `use_directory_urls: true`, which Material's offline plugin switches off."""
    # True is also MkDocs's default, and only this property tells what the author wrote.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        written = {key: value for layer in config.user_configs for key, value in layer.items()}
    if written.get("use_directory_urls") and config.plugins["material/offline"].config["enabled"]:
        config.plugins["gdviz-addresses"] = _DirectoryUrls()


class _DirectoryUrls(BasePlugin):  # type: ignore[no-untyped-call,type-arg]
    @event_priority(-1)  # just after the offline plugin
    def on_config(self, config: MkDocsConfig) -> None:
        config.use_directory_urls = True

    def on_page_context(self, context: Any, /, *, page: Page, **_: Any) -> None:
        """Keep a page's saved work under one name, whichever form its address has."""
        context["gdviz_page"] = File(page.file.src_uri, None, "", use_directory_urls=False).url
