import { all } from "./dom.js";

/** Change what is in `parent`. Should that remove the focus, it goes to what takes its place.
 * @param {Element} parent @param {() => void} change */
export function keepingFocus(parent, change) {
  const stops = () => all(parent, "button, input, [tabindex], .gd-table");
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const place = parent.contains(focused) ? stops().indexOf(focused) : -1;
  change();
  if (place >= 0 && !focused.isConnected) stops()[place]?.focus({ preventScroll: true });
}
