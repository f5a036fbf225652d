// The buttons under a lab: Copy link, Save figure, Save table and Full screen.
import { part } from "../../code/part.js";
import { all, one } from "../dom.js";
import { linkTo } from "./link.js";
import { missingIn } from "./news.js";
import { download } from "./save.js";

/** @typedef {import("../../elements/lab.js").Lab} Lab */

export const labsOnPage = () => /** @type {Lab[]} */ (all(document, "gd-lab"));

/** Return a function that brings the buttons into line with a new output.
 * @param {Lab} lab @param {(news: string) => void} tell */
export function setUpTools(lab, tell) {
  const [share, link, svg, csv, fill] = ["share", "link", "svg", "csv", "fill"].map(
    (action) => /** @type {HTMLInputElement} */ (one(lab, `.gd-tools [data-action=${action}]`)),
  );
  const figures = () =>
    /** @type {SVGSVGElement[]} */ ([...lab.querySelectorAll(".gd-figure > svg")]);

  share.onclick = () => {
    const labs = [...new Set([lab, ...labsOnPage()])];
    link.value = linkTo(labs.map((each) => [each.data.name, each.state]));
    link.hidden = false;
    link.select();
    tell("");
    // Where the clipboard is out of bounds, the link is in view and selected.
    navigator.clipboard?.writeText(link.value).then(
      () => tell(`${link.dataset.copied}`),
      () => {},
    );
  };
  /** @param {(tools: typeof import("../../parts/tools.js")) => unknown} use */
  const withTools = (use) => () =>
    part("tools").then(use, () =>
      one(lab, ":scope > [role=alert]").replaceChildren(missingIn(lab)),
    );
  svg.onclick = withTools(({ standalone }) => {
    const file = standalone(figures(), getComputedStyle(lab).backgroundColor);
    download(`${lab.data.name}.svg`, "image/svg+xml", file);
  });
  csv.onclick = () => lab.saveTable();
  fill.hidden = !document.fullscreenEnabled;
  fill.onclick = withTools(({ styleFullScreen }) => {
    styleFullScreen();
    return document.fullscreenElement ? document.exitFullscreen() : lab.requestFullscreen();
  });
  lab.onfullscreenchange = () => {
    [fill.textContent, fill.dataset.leave] = [fill.dataset.leave ?? "", fill.textContent];
  };

  return () => {
    svg.hidden = !figures().length;
    csv.hidden = !lab.querySelector(".gd-table");
  };
}
