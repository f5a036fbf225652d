// Moves the shapes of one frame into those of the next. The markup is final from the start, and
// only animations lie over it, so nothing that reads the page sees a frame half made.
import { all } from "../dom.js";

/** @typedef {SVGPathElement} Shape A path or, with no data, a label. */

/** More would not move smoothly, as when a surface's facets are all replaced. */
const MOST_SHAPES = 300;

/** @param {Element} picture */
const shapesIn = (picture) =>
  /** @type {Shape[]} */ (
    /** @type {Element[]} */ (all(picture, ".gd-figure :is(path, text):not(.gd-ahead *)"))
  );

/** @param {Shape} shape */
const dataOf = (shape) => shape.getAttribute("d") ?? "";

/** @param {Shape} shape */
const kindOf = (shape) => shape.getAttribute("class") + shape.textContent;

/** Where a label or a lone dot stands. @param {Shape} shape */
const placeOf = (shape) =>
  dataOf(shape)
    ? dataOf(shape)
        .match(/^M(\S+) (\S+)h0$/)
        ?.slice(1)
    : ["x", "y"].map((name) => shape.getAttribute(name));

/** A copy to measure. To measure a shape that is in the page would lay the page out first.
 * @param {Shape} shape */
const loose = (shape) => /** @type {Shape} */ (shape.cloneNode());

/** A line in a fixed number of pieces, which can turn into any other. @param {Shape} shape */
const inPieces = (shape) =>
  `M${Array.from({ length: 41 }, (_, i) => {
    const { x, y } = shape.getPointAtLength((shape.getTotalLength() * i) / 40);
    return [x, y];
  })}`;

/** @param {Shape} shape @param {Shape} [was] @returns {PropertyIndexedKeyframes | null} */
function change(shape, was) {
  const [before, after] = [was ? dataOf(was) : "", dataOf(shape)];
  const [from, to] = [was && placeOf(was), placeOf(shape)];
  if (from && to)
    return { translate: [from.map((at, i) => `${Number(at) - Number(to[i])}px`).join(" "), "0 0"] };
  if (to || before === after) return null;
  if (!was || after.startsWith(before)) {
    const length = loose(shape).getTotalLength();
    // Dots have no length to grow along.
    return length
      ? { strokeDasharray: [`${was?.getTotalLength() ?? 0} 1e6`, `${length} 1e6`] }
      : null;
  }
  const [old, now] = [before, after].map((data) => data.replace(/[-\d]/g, ""));
  if (old !== now && /M.*M.*M/.test(old + now)) return null;
  const stages = old === now ? [before, after] : [was, loose(shape)].map(inPieces);
  return { d: stages.map((data) => `path("${data}")`) };
}

/** Note a picture's shapes, and return a function to call once it has been redrawn.
 * @param {Element} picture */
export function glide(picture) {
  const before = shapesIn(picture);
  return (/** @type {KeyframeAnimationOptions} */ timing) => {
    const gone = before.filter((shape) => !shape.isConnected);
    if (gone.length > MOST_SHAPES) return;
    for (const shape of shapesIn(picture)) {
      if (before.includes(shape)) continue;
      const at = gone.findIndex((other) => kindOf(other) === kindOf(shape));
      const keyframes = change(shape, at < 0 ? undefined : gone.splice(at, 1)[0]);
      if (keyframes) shape.animate(keyframes, timing);
    }
  };
}
