// Typesets what `gd.tex` gives while a lab runs. The build has typeset the opening state.
import "../build-time/typeset.js";
import { extras } from "../lib/lab/extras.js";

/** @param {DocumentFragment} content @param {unknown[]} macros */
function fill(content, macros) {
  for (const frame of content.querySelectorAll("template")) fill(frame.content, macros);
  for (const placeholder of content.querySelectorAll("gd-markdown")) {
    const display = !placeholder.hasAttribute("inline");
    const tex = placeholder.textContent.trim().slice(2, -2); // without $$, or \( and \)
    const formula = document.createElement(display ? "p" : "span");
    try {
      formula.innerHTML = Reflect.get(window, "typeset")(tex, display, ...macros);
    } catch (error) {
      formula.textContent = /** @type {Error} */ (error).message;
    }
    placeholder.replaceWith(formula);
  }
}

extras.typeset = (html) => {
  if (!html.includes("<gd-markdown")) return html;
  const page = Object.assign(document.createElement("template"), { innerHTML: html });
  fill(page.content, JSON.parse(document.getElementById("gd-page")?.dataset.macros ?? ""));
  return page.innerHTML;
};
