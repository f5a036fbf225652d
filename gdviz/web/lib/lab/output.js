// What a lab has on show: replacing it, completing its players, and putting it in words.
import { all } from "../dom.js";
import { keepingFocus } from "../focus.js";
import { complete, isBrief, succeed } from "./players.js";

/** @typedef {import("../../elements/player.js").Player} Player */

/** @param {ParentNode} output */
export const playersIn = (output) => /** @type {Player[]} */ (all(output, "gd-player"));

/** Show a new result. The focus stays where it was, and the players keep quiet.
 * @param {HTMLElement} output @param {string} html */
export function replaceOutput(output, html) {
  const earlier = playersIn(output);
  keepingFocus(output, () => {
    output.innerHTML = html;
    for (const [i, player] of playersIn(output).entries())
      if (earlier[i]) succeed(player, earlier[i]);
    for (const status of all(output, "[role=status]")) status.ariaLive = "off";
  });
}

/** Give the brief players all their frames.
 * @param {HTMLElement} output @param {string} html The same result, whole. */
export function completeOutput(output, html) {
  const wholes = playersIn(new DOMParser().parseFromString(html, "text/html"));
  for (const [i, player] of playersIn(output).entries())
    if (isBrief(player)) keepingFocus(player, () => complete(player, wholes[i]));
}

/** What a glance shows: how the runs end and any text, or else what comes first.
 * @param {HTMLElement} output */
export const summaryOf = (output) =>
  all(output, "gd-player, :scope > :is(p, pre)")
    .map((part) => /** @type {Player} */ (part).ending ?? part.textContent)
    .join(" ")
    .trim() ||
  (output.querySelector("[aria-label]")?.ariaLabel ?? "");
