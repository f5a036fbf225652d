// Shared links. After "#labs&" comes, for each lab, "LAB.CONTROL=setting" for its controls and then
// "LAB=frame", or "LAB=3-5" for two players. The frame is last, so a link that was cut short shows
// itself by lacking it.

/** @typedef {{settings: import("./engine.js").Settings, frames: number[]}} State */

const PREFIX = "#labs&";

/** @param {[string, State][]} labs The first is the one that the link scrolls to. */
export function linkTo(labs) {
  const fields = new URLSearchParams();
  for (const [lab, { settings, frames }] of labs) {
    for (const [name, setting] of Object.entries(settings)) fields.set(`${lab}.${name}`, setting);
    fields.set(lab, frames.join("-") || "0");
  }
  return `${location.href.split("#")[0]}${PREFIX}${fields}`;
}

/** The labs that the page's address names, in order, each with its state, or null if damaged. */
export function linkedLabs() {
  /** @type {Map<string, State | null>} */
  const labs = new Map();
  if (!location.hash.startsWith(PREFIX)) return labs;
  const fields = [...new URLSearchParams(location.hash.slice(PREFIX.length))];
  // A page has far fewer labs than this.
  const names = [...new Set(fields.map(([key]) => key.split(".")[0]))].slice(0, 200);
  for (const lab of names) {
    const frame = fields.find(([key]) => key === lab)?.[1] ?? "";
    const own = fields.filter(([key]) => key.startsWith(`${lab}.`));
    const settings = Object.fromEntries(
      own.map(([key, text]) => [key.slice(lab.length + 1), text]),
    );
    const frames = frame.split("-").map(Number);
    labs.set(lab, /^\d+(-\d+)*$/.test(frame) ? { settings, frames } : null);
  }
  return labs;
}

/** Whether the address is a new link, and not one that Back or a reload has returned to. A new entry in
 * the history has no state, and gets one when every lab has looked. */
export function isNewLink() {
  if (history.state || !location.hash.startsWith(PREFIX)) return false;
  setTimeout(() => history.replaceState({}, ""));
  return true;
}
