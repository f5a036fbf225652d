// What a lab needs only for Save figure and for Full screen.
import { download } from "../lib/lab/save.js";
import { styler } from "../lib/styler.js";

/** @typedef {import("../elements/lab.js").Lab} Lab */

const styleFullScreen = styler(FULL_SCREEN_CSS);

/** @param {Lab} lab @param {HTMLElement} button Its words change places with its `data-leave`. */
export function toggleFullScreen(lab, button) {
  styleFullScreen();
  lab.onfullscreenchange = () => {
    [button.textContent, button.dataset.leave] = [button.dataset.leave ?? "", button.textContent];
  };
  return document.fullscreenElement ? document.exitFullscreen() : lab.requestFullscreen();
}

/** @param {Lab} lab */
export function saveFigure(lab) {
  const figures = /** @type {SVGSVGElement[]} */ ([...lab.querySelectorAll(".gd-figure > svg")]);
  const file = standalone(figures, getComputedStyle(lab).backgroundColor);
  download(`${lab.data.name}.svg`, "image/svg+xml", file);
}

/** A path that is still to come is faint as a group. */
const SHAPES = "path, text, .gd-ahead";
/** The properties that the stylesheet gives to a figure's lines and text. */
const STYLED = /^(fill|stroke|opacity|paint|dominant|display|font-(family|size|weight)$)/;

/** Return figures, one above another, as an SVG file that needs no stylesheet.
 * @param {SVGSVGElement[]} figures @param {string} background */
function standalone(figures, background) {
  let [width, height, content] = [0, 0, ""];
  for (const figure of figures) {
    const copy = /** @type {SVGSVGElement} */ (figure.cloneNode(true));
    for (const glide of figure.getAnimations({ subtree: true })) glide.finish();
    const copies = copy.querySelectorAll(SHAPES);
    for (const [i, shape] of figure.querySelectorAll(SHAPES).entries()) {
      const style = getComputedStyle(shape);
      for (const name of style) {
        if (STYLED.test(name)) copies[i].setAttribute(name, style.getPropertyValue(name));
      }
    }
    const box = figure.viewBox.baseVal;
    const place = { y: height, width: box.width, height: box.height };
    for (const [name, value] of Object.entries(place)) copy.setAttribute(name, `${value}`);
    content += new XMLSerializer().serializeToString(copy);
    width = Math.max(width, box.width);
    height += box.height;
  }
  const size = `width="${width / 3}" height="${height / 3}" viewBox="0 0 ${width} ${height}"`;
  const paper = `<rect width="100%" height="100%" fill="${background}"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${paper}${content}</svg>`;
}
