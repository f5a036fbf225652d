// What a lab does to the players in its output.
import { all } from "../dom.js";

/** @typedef {import("../../elements/player.js").Player} Player */

/** Let a player take an earlier one's place, so that what a control has changed can be seen.
 * @param {Player} player @param {Player} earlier */
export function succeed(player, earlier) {
  const { hold } = player.data;
  const same = player.pictures.map(({ opening }, i) => opening === earlier.pictures[i]?.opening);
  if (hold) player.show(earlier.frame, 0);
  for (const [i, { element, show }] of player.pictures.entries()) {
    const needsHint = element.querySelector(".gd-head") || (same[i] && !hold);
    if (needsHint && !element.querySelector(".gd-ahead")) show(player.frame, player.values(), true);
  }
  // Frames that are swapped whole cannot lie over each other, so those go to their end.
  const isUnseen = !(hold || same.includes(false) || player.querySelector(".gd-ahead path"));
  if (isUnseen && player.source !== earlier.source) player.show(player.last, 0);
}

/** Give a player the frames that the page left out, from its markup as the lab computes it.
 * @param {Player} player @param {HTMLElement} whole */
export function complete(player, whole) {
  const { panels, readouts } = JSON.parse(whole.dataset.frames ?? "");
  player.data.readouts = readouts;
  for (const [i, own] of player.data.panels.entries()) if (own) own.tails = panels[i].tails;
  const wasBlank = player.rows[player.frame]?.textContent === "";
  const rows = all(whole, ":scope > .gd-table tbody tr");
  for (const row of player.rows) if (row) row.innerHTML = `${rows.shift()?.innerHTML}`;
  if (wasBlank) player.draw(player.frame);
}
