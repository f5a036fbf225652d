// What every page needs beyond Material. It runs just before Material's own script.

const ownUrl = /** @type {HTMLScriptElement} */ (document.currentScript).src;

/** Material's search worker, run in an iframe. That indexes the course on the page's own thread,
 * so it starts only when the learner goes to search.
 * @param {string} url */
function searchWorker(url) {
  const worker = new EventTarget();
  const script = document.createElement("script");
  script.src = `${new URL("search.js", ownUrl)}`;
  const started = new Promise((resolve) => {
    script.onload = () => resolve(Reflect.get(window, "gdSearch")(url, worker));
  });
  // Zensical's search has no form.
  const search = document.forms.namedItem("search") ?? document;
  search.addEventListener("focusin", () => document.head.append(script), { once: true });
  return Object.assign(worker, {
    postMessage: (/** @type {unknown} */ data) => started.then((real) => real.postMessage(data)),
  });
}

// From a folder, a browser refuses a worker made from a file. Those made from a Blob or a data URL
// are allowed, and stay real threads.
if (location.protocol === "file:") {
  window.Worker = new Proxy(Worker, {
    construct: (Native, [url, options]) =>
      /^(blob|data):/.test(url) ? new Native(url, options) : searchWorker(url),
  });
}

// What scrolls sideways must take the keyboard's focus; what fits must not add a tab stop.
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

function watchScrollers() {
  scrollers.disconnect();
  const wide =
    ".md-typeset__scrollwrap,table:not([class]),pre>code,.scrolls,.katex-display,:is(p,li,h1,h2,h3):has(.katex)";
  for (const element of document.querySelectorAll(wide)) scrollers.observe(element);
}

// Material is about to open every box for printing, which would give the solutions away.
addEventListener("beforeprint", () => {
  for (const box of document.querySelectorAll("details")) box.classList.toggle("closed", !box.open);
});

function arrive() {
  watchScrollers();
  for (const box of document.querySelectorAll("details[open]")) box.classList.add("given");
}

document.fonts.onloadingdone = watchScrollers;
addEventListener("DOMContentLoaded", () => {
  arrive();
  // Material's stream of pages, for instant navigation. An exported page has none.
  Reflect.get(window, "document$")?.subscribe(arrive);
});
