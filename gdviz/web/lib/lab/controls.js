// A lab's controls, as text by name.
import { all, one } from "../dom.js";

/** @typedef {import("./engine.js").Settings} Settings */

/** @typedef {(typed: boolean, held: number[] | null) => void} Changed */

/** The number that a slider's thumb stands for. @param {HTMLInputElement} thumb */
function thumbValue(thumb) {
  if (!thumb.dataset.log) return thumb.value;
  const [low, high, step] = thumb.dataset.log.split(" ").map(Number);
  if (thumb.valueAsNumber >= Number(thumb.max) - 1e-9) return `${high}`;
  const round = Number((10 ** thumb.valueAsNumber).toPrecision(2));
  const stepped = step ? Number((Math.round(round / step) * step).toPrecision(12)) : round;
  return `${Math.min(Math.max(stepped, low), high)}`;
}

export class Control {
  /** @param {HTMLElement} row @param {Changed} changed */
  constructor(row, changed) {
    this.row = row;
    this.field = /** @type {HTMLInputElement} */ (one(row, "[name]"));
    this.thumb = /** @type {HTMLInputElement | null} */ (row.querySelector("[type=range]"));
    this.name = this.field.name;
    this.label = one(row, "label").dataset.words;
    /** @type {Record<string, string[]>} */
    this.when = JSON.parse(row.dataset.when ?? "{}");
    // A dragged point's event brings the window to hold.
    row.oninput = (event) => {
      const held = event instanceof CustomEvent ? event.detail : null;
      if (this.thumb && event.target === this.thumb) this.setting = thumbValue(this.thumb);
      changed(!held && event.target === this.field && this.field.type.startsWith("text"), held);
    };
    this.field.onclick = () => {
      if (this.field.type !== "button") return;
      this.setting = `${+this.setting + 1}`;
      changed(false, null);
    };
  }

  get setting() {
    return this.field.type === "checkbox" ? `${this.field.checked}` : this.field.value;
  }

  set setting(text) {
    if (this.field.type === "checkbox") this.field.checked = text === "true";
    else this.field.value = text;
  }

  /** Show how the lab understood the setting: a number on the track, a formula as maths.
   * @param {number | string | undefined} value */
  confirm(value) {
    const { thumb, field, setting } = this;
    if (thumb && typeof value === "number") {
      if (thumbValue(thumb) !== setting)
        thumb.value = `${thumb.dataset.log ? Math.log10(value) : value}`;
      thumb.ariaValueText = setting;
    }
    const reading = this.row.querySelector("small span");
    // MathML that the core wrote from its own parse, never the typed text.
    if (reading && typeof value === "string") reading.innerHTML = value;
    const printed = field.checked ? field.dataset.yes : field.dataset.no;
    one(this.row, ".gd-paper").textContent = printed ?? setting;
  }
}

/** @param {HTMLElement} lab @param {Changed} changed */
export const controlsOf = (lab, changed) =>
  all(lab, ".gd-control").map((row) => new Control(row, changed));

/** Hide the controls that do not matter now, and return the settings of the others.
 * @param {Control[]} controls @returns {Settings} */
export function settingsInUse(controls) {
  const every = Object.fromEntries(controls.map((control) => [control.name, control.setting]));
  for (const { row, when } of controls) {
    row.hidden = !Object.entries(when).every(([name, wanted]) => wanted.includes(every[name]));
  }
  const shown = controls.filter(({ row }) => !row.hidden);
  return Object.fromEntries(shown.map((control) => [control.name, control.setting]));
}
