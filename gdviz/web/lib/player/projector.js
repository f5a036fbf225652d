// Shows the frames of one picture. gdviz/kit/playback/player.py describes their form.
import { all, one } from "../dom.js";
import { keepingFocus } from "../focus.js";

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
 * that belongs to one frame, and `opening` is the picture's as it first shows.
 * @typedef {{element: Element, opening?: string, own: (frame: number) => string,
 *   show: (frame: number, values: string, ahead?: boolean) => void}} Projector */

/** @param {Element} element @param {Changes | null} changes @returns {Projector} */
export const projector = (element, changes) =>
  changes ? inLayers(element, changes) : inWholes(element);

/** @param {Element} element @returns {Projector} */
function inWholes(element) {
  const wholes = all(element, ":scope > *").map((each) => each.innerHTML);
  const screen = one(element, ":scope > div");
  return {
    element,
    own: (frame) => wholes[frame],
    show(frame, values) {
      keepingFocus(screen, () => {
        screen.innerHTML = wholes[frame];
      });
      for (const svg of all(screen, ".gd-figure > svg")) svg.ariaLabel += ` ${values}`;
    },
  };
}

/** @param {Element} element @param {Changes} changes @returns {Projector} */
function inLayers(element, changes) {
  const svg = one(element, "svg");
  const alt = svg.ariaLabel;
  const parts = one(svg, ".gd-parts");
  const finished = [...parts.children];
  const show = stack(parts);
  let count = 0;
  const kept = changes.gains.map((gain) => {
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
    element,
    own: (frame) => (frame === kept.length - 1 ? markup(lastStride) : changes.tails[frame]),
    show(frame, values, ahead) {
      // Of a path, only the way is shown, and not what is drawn at its end.
      const end = parts.querySelector(".gd-head") ? lastStride + 1 : undefined;
      const ghost = ahead ? `<g class="gd-ahead">${markup(kept[frame], end)}</g>` : "";
      show(kept[frame], ghost + changes.tails[frame]);
      svg.ariaLabel = `${changes.alts[frame] ?? alt} ${values}`;
    },
  };
}
