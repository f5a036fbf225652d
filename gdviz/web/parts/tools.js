// What a lab needs only for Save figure and for Full screen.
import { styler } from "../lib/styler.js";

export const styleFullScreen = styler(FULL_SCREEN_CSS);

/** A path that is still to come is faint as a group. */
const SHAPES = "path, text, .gd-ahead";
/** The properties that the stylesheet gives to a figure's lines and text. */
const STYLED = /^(fill|stroke|opacity|paint|dominant|display|font-(family|size|weight)$)/;

/** Return figures, one above another, as an SVG file that needs no stylesheet.
 * @param {SVGSVGElement[]} figures @param {string} background */
export function standalone(figures, background) {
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
