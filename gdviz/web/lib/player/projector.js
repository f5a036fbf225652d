// Shows the frames of one picture. gdviz/kit/playback/player.py describes their form.
import { all, one } from "../dom.js";

/** @typedef {{gains: number[], tails: string[], alts: Record<number, string>}} Changes */

/** Return a function that shows only the first few of an element's children, and a tail.
 * @param {Element} parent */
export function stack(parent) {
  const finished = [...parent.children];
  let shown = finished.length;
  return (/** @type {number} */ count, tail = "") => {
    shown = Math.min(shown, count);
    while (parent.lastChild && parent.lastChild !== finished[shown - 1]) parent.lastChild.remove();
    parent.append(...finished.slice(shown, count));
    shown = count;
    if (tail) parent.insertAdjacentHTML("beforeend", tail);
  };
}

/** `show` draws a frame, with a faint sight of what is to come if `ahead`. `own` gives the markup
 * that belongs to one frame, if that can be placed on another.
 * @typedef {{show: (frame: number, values: string, ahead?: boolean) => void,
 *   own: (frame: number) => string}} Projector */

/** @param {Element} picture @param {Changes | null} changes @returns {Projector} */
export const projector = (picture, changes) =>
  changes ? inLayers(picture, changes) : inWholes(picture);

/** @param {Element} picture @returns {Projector} */
function inWholes(picture) {
  const screen = one(picture, ":scope > div");
  const wholes = [...all(picture, ":scope > template"), screen].map((each) => each.innerHTML);
  let shown = 0;
  return {
    show(frame, values) {
      screen.innerHTML = wholes[frame];
      shown = frame;
      for (const svg of all(screen, ".gd-figure > svg")) svg.ariaLabel += ` ${values}`;
    },
    // A point has its place only in the same window.
    own: (frame) => (planeOf(wholes[frame]) === planeOf(wholes[shown]) ? wholes[frame] : ""),
  };
}

const planeOf = (html = "") => html.match(/data-plane=\S+/)?.[0];

/** @param {Element} picture @param {Changes} changes @returns {Projector} */
function inLayers(picture, { gains, tails, alts }) {
  const svg = one(picture, "svg");
  const alt = svg.ariaLabel;
  const parts = one(svg, ".gd-parts");
  const finished = [...parts.children];
  const show = stack(parts);
  let count = 0;
  const kept = gains.map((gain) => {
    count += gain;
    return count;
  });
  const lastStride = kept.at(-2) ?? 0;
  /** @param {number} from @param {number} [to] */
  const markup = (from, to) =>
    finished
      .slice(from, to)
      .map((part) => part.outerHTML)
      .join("");
  return {
    show(frame, values, ahead) {
      // Of a path, only the way is shown, and not what is drawn at its end.
      const end = parts.querySelector(".gd-head") ? lastStride + 1 : undefined;
      const ghost = ahead ? `<g class="gd-ahead">${markup(kept[frame], end)}</g>` : "";
      show(kept[frame], ghost + tails[frame]);
      svg.ariaLabel = `${alts[frame] ?? alt} ${values}`;
    },
    own: (frame) => (frame === kept.length - 1 ? markup(lastStride) : tails[frame]),
  };
}
