// The places in a figure that have values to give: its steps, and points along its curves.
import { shareOf, valueAt } from "../axes.js";
import { all } from "../dom.js";

/** A place in the SVG. A step has its `frame`, and a point of a curve its `values`.
 * @typedef {{x: number, y: number, color: string, frame?: number, values?: string}} Spot */

/** A curve is read from its outline, so its values are rounded to 1/40 to 1/400 of an axis. */
const PARTS = 40;

/** Return where a frame stands: at the heads of its paths, or else at the last of any dots that
 * are not in `another` frame.
 * @param {string} markup @param {() => string} another @param {number} frame @returns {Spot[]} */
export function stepSpots(markup, another, frame) {
  const found = [...markup.matchAll(/gd-(head|dot) gd-(\w+)[^>]*M(\S+) (\S+)h0"/g)];
  const heads = found.filter(([, role]) => role === "head");
  return (heads.length ? heads : found.filter(([dots]) => !another().includes(dots))).map(
    ([, , color, x, y]) => ({ x: +x, y: +y, color, frame }),
  );
}

/** Return the points at which a figure's lines cross round values of x.
 * @param {HTMLElement} figure @returns {Spot[]} */
export function curveSpots(figure) {
  /** @type {Record<string, import("../axes.js").Axis>} */
  const { x: across, y: up } = JSON.parse(figure.dataset.plane ?? "");
  const rounds = new Set(Array.from({ length: 201 }, (_, i) => valueAt(across, i / 200, PARTS)));
  const rules = [...rounds].map((at) => [
    at,
    across[2] + shareOf(across, at) * (across[3] - across[2]),
  ]);
  const spots = [];
  for (const line of all(figure, ".gd-parts .gd-line:not(.gd-ahead *)")) {
    const color = line.classList[1].slice(3);
    let [left, top] = [0, 0];
    for (const [, move, run, rise] of line.outerHTML.matchAll(/([Ml])([-\d]+) ([-\d]+)/g)) {
      if (move === "M") {
        [left, top] = [+run, +rise];
        continue;
      }
      for (const [at, x] of rules) {
        const along = (x - left) / +run;
        const y = top + along * +rise;
        const share = (y - up[2]) / (up[3] - up[2]);
        if (along >= 0 && along < 1 && share >= 0 && share <= 1) {
          spots.push({ x, y, color, values: `≈ (${at}, ${valueAt(up, share, PARTS)})` });
        }
      }
      [left, top] = [left + +run, top + +rise];
    }
  }
  return spots;
}
