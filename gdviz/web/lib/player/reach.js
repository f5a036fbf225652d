// Loads what answers a pointer, a finger or the keyboard, once one of them reaches a figure.
import { part } from "../../code/part.js";

export const AREAS = "[data-plane], gd-player > .gd-table";

/** @type {typeof import("../../parts/pointing.js") | undefined} */
export let pointing;

/** @param {Event} event */
async function answer(event) {
  if (!pointing && /** @type {Element} */ (event.target).closest?.(AREAS)) {
    // Where it cannot be loaded, the next event tries again.
    pointing = await part("pointing").catch(() => pointing);
  }
  pointing?.answer(event);
}

export function answerPointing() {
  for (const type of ["pointermove", "pointerdown", "click", "focusin", "keydown"]) {
    // The theme keeps a widget's keys from the window.
    document.addEventListener(type, answer);
  }
}
