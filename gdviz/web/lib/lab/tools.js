// The buttons under a lab: Copy link, Save figure, Save table and Full screen.
import { part } from "../../code/part.js";
import { all, one } from "../dom.js";
import { linkTo } from "./link.js";
import { missingIn } from "./news.js";

/** @typedef {import("../../elements/lab.js").Lab} Lab */

export const labsOnPage = () => /** @type {Lab[]} */ (all(document, "gd-lab"));

/** Return a function that brings the buttons into line with a new output.
 * @param {Lab} lab @param {(news: string) => void} tell */
export function setUpTools(lab, tell) {
  const [share, link, svg, csv, fill] = ["share", "link", "svg", "csv", "fill"].map(
    (action) => /** @type {HTMLInputElement} */ (one(lab, `.gd-tools [data-action=${action}]`)),
  );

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
  /** @param {Event} event */
  const useTool = ({ target }) =>
    part("tools").then(
      (tools) => (target === svg ? tools.saveFigure(lab) : tools.toggleFullScreen(lab, fill)),
      () => one(lab, ":scope > [role=alert]").replaceChildren(missingIn(lab)),
    );
  svg.onclick = fill.onclick = useTool;
  csv.onclick = () => lab.saveTable();
  fill.hidden = !document.fullscreenEnabled;

  return () => {
    svg.hidden = !lab.querySelector(".gd-figure > svg");
    csv.hidden = !lab.querySelector(".gd-table");
  };
}
