// On a phone, a lab's first picture stays in sight. layout.css does the rest.

/** @param {Element} output */
export function pin(output) {
  const picture = output.querySelector("svg[role=img], img");
  picture?.closest(":is(.gd-output, .gd-pictures) > *")?.classList.add("gd-pinned");
}

/** Tell the page how much of it the picture covers, so that the focus is not left under that.
 * @param {Element} output */
export function measurePin(output) {
  const height = output.querySelector(".gd-pinned")?.clientHeight ?? 0;
  document.documentElement.style.setProperty("--gd-pinned", `${height}px`);
}
