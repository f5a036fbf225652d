// A lab's controls, as text by name.
import { all, one } from "../dom.js";

/** @typedef {import("./engine.js").Settings} Settings */

/** `held` is the window to keep while a point is on the move.
 * @typedef {(control: Control, typed: boolean, held?: number[]) => void} Changed */

/** The value of a decimal or a fraction, as presets have them. Anything else is NaN, and for the
 * engine to read. @param {string} text */
export const plainValue = (text) =>
  text
    .split("/")
    .map((part) => +(part.trim() || "?"))
    .reduce((above, below) => above / below);

/** The number that a slider's thumb stands for. @param {HTMLInputElement} thumb */
function thumbValue(thumb) {
  const [low, high, step] = (thumb.dataset.log?.split(" ") ?? [thumb.min, thumb.max]).map(Number);
  let value = +thumb.value;
  if (thumb.dataset.log) {
    if (value > +thumb.max - 1e-9) return `${high}`;
    value = +(10 ** value).toPrecision(2);
    if (step) value = +(Math.round(value / step) * step).toPrecision(12);
  }
  // Browsers round a thumb's value to 15 digits, which takes an end such as 2π out of range.
  return `${Math.min(Math.max(value, low), high)}`;
}

export class Control {
  /** The reading on show, once the lab has given one. @type {unknown} */
  #understood = null;

  /** @param {HTMLElement} row @param {Changed} changed */
  constructor(row, changed) {
    this.row = row;
    this.field = /** @type {HTMLInputElement} */ (one(row, "[name]"));
    this.thumb = /** @type {HTMLInputElement | null} */ (row.querySelector("[type=range]"));
    this.name = this.field.name;
    this.label = one(row, "label").dataset.words;
    /** @type {Record<string, string[]>} */
    this.when = JSON.parse(row.dataset.when ?? "{}");
    row.oninput = (event) => {
      const dragged = event instanceof CustomEvent;
      const typed = !dragged && event.target === this.field && this.field.type.startsWith("text");
      if (this.thumb && !typed) this.field.value = thumbValue(this.thumb);
      this.#slide();
      changed(this, typed, dragged ? event.detail : undefined);
    };
    this.field.onclick = () => {
      if (this.field.type !== "button") return;
      this.setting = `${+this.setting + 1}`;
      changed(this, false);
    };
  }

  get setting() {
    return this.field.type === "checkbox" ? `${this.field.checked}` : this.field.value;
  }

  set setting(text) {
    if (this.field.type === "checkbox") this.field.checked = text === "true";
    else this.field.value = text;
    this.#slide();
  }

  /** Move the thumb. It does not wait for the lab, or an arrow key would act on the old value. */
  #slide(value = plainValue(this.setting)) {
    const { thumb, setting } = this;
    if (thumb?.dataset.log) value = Math.log10(value);
    if (!thumb || !Number.isFinite(value)) return;
    if (thumbValue(thumb) !== setting) thumb.value = `${value}`;
    thumb.ariaValueText = setting;
  }

  /** Show how the lab understood the setting: a number on the track, a formula as maths.
   * @param {number | string | undefined} value Undefined if it could not be read. */
  confirm(value) {
    if (typeof value === "number") this.#slide(value);
    const reading = this.row.querySelector("small:has(span)");
    if (!(reading instanceof HTMLElement) || value === this.#understood) return;
    this.#understood = value;
    reading.style.visibility = value ? "" : "hidden";
    // MathML that the core wrote from its own parse, never the typed text.
    one(reading, "span").innerHTML = `${value ?? ""}`;
  }

  /** Write the setting for paper, once the picture is its own. */
  print() {
    const { checked, dataset } = this.field;
    one(this.row, ".gd-paper").textContent = (checked ? dataset.yes : dataset.no) ?? this.setting;
  }
}

/** @param {HTMLElement} lab @param {Changed} changed */
export const controlsOf = (lab, changed) =>
  all(lab, ".gd-control").map((row) => new Control(row, changed));

/** @param {Control[]} controls @returns {Settings} */
export const settingsOf = (controls) =>
  Object.fromEntries(controls.map(({ name, setting }) => [name, setting]));

/** Hide the controls that do not matter now, and return the settings of the others.
 * @param {Control[]} controls @returns {Settings} */
export function settingsInUse(controls) {
  const every = settingsOf(controls);
  for (const { row, when } of controls) {
    row.hidden = !Object.entries(when).every(([name, wanted]) => wanted.includes(every[name]));
  }
  return settingsOf(controls.filter(({ row }) => !row.hidden));
}
