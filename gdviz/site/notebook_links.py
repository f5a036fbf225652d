"""Links as they are written in Jupyter: to other notebooks, to their headings, and in raw HTML."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote, urljoin, urlsplit

from markdown.extensions.toc import slugify
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from gdviz.lesson.markup import Attributes, Editor, start_tag

_ASKS_FOR_FILE = re.compile(r"(?i)\bdownload\b")


class NotebookLinks:
    """Mends every page's links. `notebooks` has the file of each by its name."""

    def __init__(self, files: Files, notebooks: Mapping[str, File], config: MkDocsConfig) -> None:
        #: The names of the notebooks whose files are wanted, and of all the files that are linked.
        self.downloads: set[str] = set()
        self.used: set[str] = set()
        self._files, self._notebooks = files, notebooks
        self._by_address = {unquote(file.url).removeprefix("./"): file for file in files}
        toc = config.mdx_configs.get("toc", {})
        self._slugify, self._separator = toc.get("slugify", slugify), toc.get("separator", "-")
        names = {quote(files.src_uris[name].name) for name in notebooks if name in files.src_uris}
        for page in (file.page for file in files if file.page):
            # Parsing takes time.
            may_link = page.file.src_uri in notebooks or "index" in names
            if page.content and (may_link or any(n in page.content for n in (".ipynb", *names))):
                page.content = _Mender(page, self).edited()

    def mended(self, address: str, page: Page, is_download: bool) -> str:
        """Return where an address on this page should lead."""
        parts = urlsplit(address)
        if parts.scheme or parts.netloc or address.startswith("/"):
            return address
        target = self._target(parts.path, page) if parts.path else page.file
        if target is None:
            return address
        self.used.add(target.src_uri)
        if target.src_uri in self._notebooks:
            is_to_itself = target is page.file and not parts.fragment and parts.path
            if is_download or is_to_itself or not target.is_documentation_page():
                self.downloads.add(target.src_uri)
                return get_relative_url(quote(target.src_uri), page.file.url)
        elif page.file.src_uri not in self._notebooks:
            return address
        path = target.url_relative_to(page.file) if parts.path else ""
        return parts._replace(path=path, fragment=self._anchor(parts.fragment, target)).geturl()

    def _target(self, path: str, page: Page) -> File | None:
        """MkDocs has turned Markdown's links into addresses. Those of raw HTML name sources."""
        built, source = (
            unquote(urljoin(f"/{base}", path))[1:]
            for base in (page.file.url, quote(page.file.src_uri))
        )
        return self._by_address.get(built) or self._files.get_file_from_path(source)

    def _anchor(self, fragment: str, target: File) -> str:
        """Jupyter's anchor is the heading itself, with hyphens for spaces."""
        anchors = target.page.present_anchor_ids if target.page else None
        if not anchors or fragment in anchors:
            return fragment
        slug: str = self._slugify(unquote(fragment), self._separator)
        if slug not in anchors:
            return fragment
        anchors.add(fragment)  # or MkDocs would call the link broken
        return slug


class _Mender(Editor):
    def __init__(self, page: Page, links: NotebookLinks) -> None:
        super().__init__(page.content or "")
        self._page, self._links = page, links

    def start(self, tag: str, attributes: Attributes, place: slice) -> None:
        self.pass_over_maths(tag, attributes)
        key = "href" if tag == "a" else "src"
        if address := attributes.get(key):
            words = self.html[place.stop : self.html.find("</a>", place.stop)] if tag == "a" else ""
            is_download = "download" in attributes or bool(_ASKS_FOR_FILE.search(words))
            changed = attributes | {key: self._links.mended(address, self._page, is_download)}
            if tag == "a" and (changed[key] or "").endswith(".ipynb") and "//" not in address:
                # Python-Markdown writes {download} as download="download", which names the file.
                is_named = attributes.get("download") not in (None, "download")
                changed |= {} if is_named else {"download": ""}
            if changed != attributes:
                self.replace(place.start, place.stop, start_tag(tag, changed))
