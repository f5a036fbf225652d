// What every page needs beyond Material. It runs just before Material's own script.

const ownUrl = /** @type {HTMLScriptElement} */ (document.currentScript).src;

/** Run another of our scripts. @param {string} name
 * @param {import("../lib/search/relay.js").Given} [given] */
function load(name, given) {
  const src = new URL(name, ownUrl);
  document.head.append(Object.assign(document.createElement("script"), { src, given }));
}

const showFound = () => location.search.includes("find=") && load("search-found.js");

// Material has no hook on search, so in place of its worker it gets a port to lib/search/relay.js.
window.Worker = new Proxy(Worker, {
  construct(Native, [url, options]) {
    if (!/workers.search/.test(url)) return new Native(url, options);
    const { port1, port2: port } = new MessageChannel();
    const given = { url, port, Native, showFound };
    // From a folder the page's own thread does the indexing, so that waits until it is wanted.
    if (location.protocol === "file:") {
      const search = document.forms.namedItem("search") ?? document; // Zensical's has no form
      search.addEventListener("focusin", () => load("search-folder.js", given), { once: true });
    } else load("search.js", given);
    port1.start();
    return port1;
  },
});

// What scrolls sideways must take the keyboard's focus; what fits must not add a tab stop.
const scrollers = new ResizeObserver(async (entries) => {
  // Laying these out may have sent for fonts, which will change the widths.
  await document.fonts.ready;
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

// Material is about to open every box for printing, which would give the solutions away.
addEventListener("beforeprint", () => {
  for (const box of document.querySelectorAll("details")) {
    const isSeen = box.offsetHeight && !box.closest("details:not([open])");
    box.classList.toggle("closed", !isSeen && !box.matches(".given[open]"));
  }
});

function arrive() {
  scrollers.disconnect();
  const wide =
    ".md-typeset__scrollwrap,table:not([class]),pre>code,.scrolls,.katex-display,:is(p,li,h1,h2,h3):has(.katex)";
  for (const element of document.querySelectorAll(wide)) scrollers.observe(element);
  showFound();
  // What the author left open is no secret, and is not the learner's to clear.
  for (const box of document.querySelectorAll("details[open]")) box.classList.add("given");
}

addEventListener("DOMContentLoaded", () => {
  // Material's stream of pages, for instant navigation. From a folder it ends with no page at all,
  // and an exported page has no stream.
  /** @type {any} */ (window).document$?.subscribe({ next: arrive, complete: arrive }) ?? arrive();
});
