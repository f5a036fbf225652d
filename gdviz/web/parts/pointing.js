// Answers a pointer, a finger or the keyboard on a figure, a player's table or a path's name.
import { ARROWS } from "../lib/axes.js";
import { all } from "../lib/dom.js";
import { AREAS } from "../lib/player/reach.js";
import { curveSpots, racersIn, stepsIn, valuesAt } from "../lib/player/spots.js";
import { styler } from "../lib/styler.js";

/** @typedef {import("../lib/player/spots.js").Spot} Spot */
/** @typedef {import("../elements/player.js").Player} Player */

/** In pixels, how near a pointer must come. */
const REACH = 22;

/** What puts out each thing that is lit. @type {(() => void)[]} */
const lit = [];
/** The keyboard's place among the spots of the area that has the focus. */
let place = 0;

const style = styler(POINTING_CSS);

/** @param {Element} area */
const playerOf = (area) => /** @type {Player | null} */ (area.closest("gd-player"));

/** @param {Element} figure @param {Spot} spot */
const onScreen = (figure, { x, y }) =>
  new DOMPoint(x, y).matrixTransform(figure.querySelector("svg")?.getScreenCTM() ?? undefined);

/** A table's rows are steps that belong to no one path. @param {HTMLElement} area @returns {Spot[]} */
const spotsIn = (area) =>
  area.dataset.plane
    ? [...stepsIn(playerOf(area), area), ...curveSpots(area)]
    : (playerOf(area)?.rows ?? []).flatMap((row, frame) =>
        row?.isConnected ? { x: 0, y: 0, color: "", frame } : [],
      );

export function putOut() {
  for (const undo of lit.splice(0)) undo();
}

/** @param {Element} figure @param {Spot} spot @param {string} [values] */
function ring(figure, spot, values) {
  const [at, box] = [onScreen(figure, spot), figure.getBoundingClientRect()];
  // A path that diverges leaves its figure.
  if (at.x < box.x || at.x > box.right || at.y < box.y || at.y > box.bottom) return;
  const mark = figure.appendChild(document.createElement("div"));
  mark.className = `gd-spot gd-${spot.color}`;
  mark.style.translate = `${at.x - box.x}px ${at.y - box.y}px`;
  lit.push(() => mark.remove());
  if (!values) return;
  const tip = mark.appendChild(document.createElement("div"));
  tip.role = "tooltip";
  tip.textContent = values;
  // Towards the middle, where there is room.
  tip.style[at.x < box.x + box.width / 2 ? "left" : "right"] = "1.5em";
  tip.style[at.y < box.y + box.height / 2 ? "top" : "bottom"] = "1.5em";
}

/** Fade the other colours, in all the pictures that go together.
 * @param {Element} area @param {string} color */
function bringForward(area, color) {
  const whole = playerOf(area) ?? area;
  whole.setAttribute("data-forward", color);
  lit.push(() => whole.removeAttribute("data-forward"));
}

/** Show a spot's values and, for a step, its place in every figure and its row.
 * @param {HTMLElement} area @param {Spot | undefined} spot @param {boolean} scrolls To that row. */
function light(area, spot, scrolls) {
  putOut();
  const player = playerOf(area);
  if (spot?.values) ring(area, spot, spot.values);
  if (!player || spot?.frame === undefined) return;
  const { frame, color } = spot;
  for (const figure of all(player, "[data-plane]")) {
    for (const step of stepsIn(player, figure)) {
      if (step.frame !== frame || (color && step.color !== color)) continue;
      ring(figure, step, figure === area ? valuesAt(player, frame, color) : "");
    }
  }
  if (racersIn(player).includes(color)) bringForward(area, color);
  const row = player.rows[frame];
  const table = row?.closest(".gd-table");
  if (!row || !table) return;
  row.className = "gd-lit";
  lit.push(() => row.removeAttribute("class"));
  if (!scrolls) return;
  // Not scrollIntoView, which would move the page.
  table.scrollTop += row.getBoundingClientRect().bottom - table.getBoundingClientRect().bottom;
  lit.push(() => table.scrollTo(0, 0));
}

/** Go to a step. @param {HTMLElement} area @param {Spot} [spot] */
function choose(area, spot) {
  const player = playerOf(area);
  if (spot?.frame !== undefined && spot.frame !== player?.frame) player?.show(spot.frame);
}

/** @param {HTMLElement} figure @param {MouseEvent} pointer */
function nearest(figure, { x, y }) {
  let [found, least] = [/** @type {Spot | undefined} */ (undefined), REACH];
  for (const spot of spotsIn(figure)) {
    const at = onScreen(figure, spot);
    // A step wins over the curve that it lies on.
    const gap = Math.hypot(at.x - x, at.y - y) - (spot.values ? 0 : 8);
    if (gap < least) [found, least] = [spot, gap];
  }
  return found;
}

/** @param {MouseEvent} event */
function onPointer(event) {
  const under = /** @type {HTMLElement} */ (event.target);
  const area = /** @type {HTMLElement | null} */ (under.closest?.(AREAS));
  putOut();
  if (!area) return;
  const player = playerOf(area);
  const heading = racersIn(player)[(under.closest("th")?.cellIndex ?? 0) - 1];
  const label = under.closest(".gd-label")?.getAttribute("class")?.split("gd-").at(-1);
  const named = heading ?? (area.querySelector(`path.gd-${label}`) && label);
  if (named) return bringForward(area, named);
  const isFigure = Boolean(area.dataset.plane);
  const spot = isFigure
    ? nearest(area, event)
    : spotsIn(area).find(({ frame = 0 }) => player?.rows[frame]?.contains(under));
  if (event.type === "click") choose(area, spot);
  light(area, spot, isFigure);
}

/** @param {Spot} spot */
const trackOf = ({ color, values }) => color + !values;

/** @param {KeyboardEvent | FocusEvent} event */
function onKey(event) {
  const focused = /** @type {HTMLElement} */ (event.target);
  const area = /** @type {HTMLElement | null} */ (focused.closest?.(AREAS));
  const key = "key" in event ? event.key : "";
  if (!area || key === "Escape") return putOut();
  // Alt and an arrow is the browser's Back.
  if ("altKey" in event && event.altKey) return;
  if (!key && !focused.matches(":focus-visible")) return;
  const spots = spotsIn(area);
  const [right, up] = ARROWS[key] ?? [];
  // A table's steps go downwards, and its other arrow keys scroll it.
  const onward = area.dataset.plane ? right : -up;
  if (!key) {
    const current = spots.findIndex(({ frame }) => frame === playerOf(area)?.frame);
    place = Math.max(current, 0);
  } else if (key === "Enter") {
    choose(area, spots[place]);
  } else if (onward) {
    place = Math.min(Math.max(place + onward, 0), spots.length - 1);
  } else if (up && spots[place]) {
    // To another path or curve: at the same step, or else at its start.
    const tracks = [...new Set(spots.map(trackOf))];
    const wanted = tracks.at((tracks.indexOf(trackOf(spots[place])) - up) % tracks.length);
    const on = spots.filter((spot) => trackOf(spot) === wanted);
    place = spots.indexOf(on.find(({ frame }) => frame === spots[place].frame) ?? on[0]);
  } else return;
  event.preventDefault();
  light(area, spots[place], true);
}

/** @param {Event} event */
export function answer(event) {
  style();
  if (event instanceof MouseEvent) onPointer(event);
  else onKey(/** @type {KeyboardEvent} */ (event));
}
