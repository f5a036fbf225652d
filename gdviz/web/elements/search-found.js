// Run on following a search result: marks and shows the first of the phrases in `?find=` that is here.
import { all, one } from "../lib/dom.js";
import { plain } from "../lib/search/words.js";

const HEADING = "h1[id],h2[id],h3[id],h4[id],h5[id],h6[id]";
/** What the index leaves out too, and what is on the page only for a screen reader. */
const UNSEARCHED = "[data-search-exclude],.katex,.headerlink,script,style,[hidden]";

/** The text from a heading to the next, or the whole lesson's if there is none.
 * @param {HTMLElement} article @param {HTMLElement | null} heading */
function textNodes(article, heading) {
  const walker = document.createTreeWalker(article, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  walker.currentNode = heading ?? article;
  const nodes = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (heading && node instanceof Element && node.matches(HEADING)) break;
    if (node instanceof Text && !node.parentElement?.closest(UNSEARCHED)) nodes.push(node);
  }
  return nodes;
}

/** Mark each place where `words` are, even across emphasis or a line's end. Returns the marks.
 * @param {Text[]} nodes @param {string} words As `plain` writes them. */
function mark(nodes, words) {
  let text = " ";
  /** Where each character of `text` came from. @type {{node: Text, start: number, end: number}[]} */
  const sources = [];
  for (const node of nodes) {
    for (const { 0: character, index: start } of node.data.matchAll(/./gsu)) {
      const letters = plain(`x${character}`).slice(2);
      if (letters !== " " || !text.endsWith(" ")) text += letters;
      const end = start + character.length;
      while (sources.length < text.length) sources.push({ node, start, end });
    }
  }
  const marks = [];
  // From the end, so that splitting a node moves nothing that is yet to be marked.
  for (const found of [...text.matchAll(RegExp(`${words}\\S*`, "g"))].reverse()) {
    const letters = sources.slice(found.index + 1, found.index + found[0].length);
    for (const node of new Set(letters.map((letter) => letter.node).reverse())) {
      const own = letters.filter((letter) => letter.node === node);
      const range = new Range();
      range.setStart(node, own[0].start);
      range.setEnd(node, own[own.length - 1].end);
      const element = Object.assign(document.createElement("mark"), { className: "gd-found" });
      element.style.cssText = "background:#fe6;color:#000"; // legible in either scheme
      range.surroundContents(element);
      marks.unshift(element);
    }
  }
  return marks;
}

/** Open the boxes and tabs that hide an element. @param {Element} element */
function uncover(element) {
  for (let box = element.parentElement; box; box = box.parentElement) {
    if (box instanceof HTMLDetailsElement && !box.firstElementChild?.contains(element))
      box.open = true;
    const tabs = box.matches(".tabbed-block") && box.closest(".tabbed-set");
    if (tabs) {
      const place = [...(box.parentElement?.children ?? [])].indexOf(box);
      all(tabs, ":scope > input")[place].click();
    }
  }
}

/** Wait until nothing else will scroll the page. On a phone, Material holds it still behind the
 * search, and then puts it back where it was. */
async function atRest() {
  await document.fonts.ready;
  do await new Promise(requestAnimationFrame);
  while (document.readyState !== "complete" || document.body.hasAttribute("data-md-scrolllock"));
}

async function showFound() {
  const address = new URL(location.href);
  const sought = address.searchParams.get("find")?.split(",") ?? [];
  // Or a reload, and a lab's shared link, would come back here.
  address.searchParams.delete("find");
  history.replaceState(history.state, "", address);

  const article = one(document, ".md-content article");
  for (const old of all(article, ".gd-found")) old.replaceWith(...old.childNodes);
  const heading = document.getElementById(decodeURIComponent(address.hash.slice(1)));
  const nodes = textNodes(article, heading);
  /** @type {HTMLElement[]} */
  let marks = [];
  for (const words of sought.map((each) => plain(each).trimEnd())) {
    if (words && !marks.length) marks = mark(nodes, words);
  }
  // A definition is best, and a solution is opened only if the words are nowhere else.
  const inSight = marks.filter((each) => each.offsetHeight && !each.closest("details:not([open])"));
  const best = inSight.find((each) => each.closest(`strong,${HEADING}`)) ?? inSight[0] ?? marks[0];
  const target = best ?? heading ?? article;
  uncover(target);
  await atRest();
  target.scrollIntoView({ block: best ? "center" : "start" });
}

showFound();
