// Reading a figure's scales, which a lab or a player gives it in `data-plane`.

/** An axis: its values at two ends, their places in the SVG, and whether it is logarithmic.
 * @typedef {[number, number, number, number, boolean]} Axis */

/** Which way each key goes, across and up. @type {Record<string, number[]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** How far along an axis a value lies, from 0 to 1. @param {Axis} axis @param {number} value */
export const shareOf = ([low, high, , , log], value) =>
  log ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);

/** The value that far along, with no more digits than a pointer can mean: the axis has at least
 * `parts` of them. @param {Axis} axis @param {number} share */
export function valueAt([low, high, , , log], share, parts = 250) {
  const inside = Math.min(Math.max(share, 0), 1);
  if (log) return Number((low * (high / low) ** inside).toPrecision(Math.ceil(Math.log10(parts))));
  const grain = 10 ** Math.floor(Math.log10((high - low) / parts));
  return Number((Math.round((low + inside * (high - low)) / grain) * grain).toPrecision(12));
}
