// Steps through precomputed frames. gdviz/kit/playback/player.py describes their form.
import { define } from "../lib/define.js";
import { all, one } from "../lib/dom.js";

/** @typedef {{gains: number[], tails: string[], alts: Record<number, string>}} Changes */
/** @typedef {{panels: (Changes | null)[], readouts: (string[] | number)[],
 *   notes: Record<number, string>}} Frames */

const still = matchMedia("(prefers-reduced-motion: reduce)");

/** Not by `disabled`, which would drop the keyboard's focus.
 * @param {HTMLElement} button @param {boolean} off */
function disable(button, off) {
  button.ariaDisabled = off ? "true" : null;
}

/** Return a function that shows only the first few of an element's children, and a tail.
 * @param {Element} parent */
function stack(parent) {
  const finished = [...parent.children];
  let shown = finished.length;
  return (/** @type {number} */ count, tail = "") => {
    shown = Math.min(shown, count);
    while (parent.lastChild && parent.lastChild !== finished[shown - 1]) parent.lastChild.remove();
    parent.append(...finished.slice(shown, count));
    shown = count;
    if (tail) parent.insertAdjacentHTML("beforeend", tail);
  };
}

/** Return a function that shows a frame of one picture.
 * @param {Element} picture @param {Changes | null} changes
 * @returns {(frame: number, values: string) => void} */
function projector(picture, changes) {
  if (!changes) {
    const screen = one(picture, ":scope > div");
    const wholes = [...all(picture, ":scope > template"), screen].map((each) => each.innerHTML);
    return (frame) => {
      screen.innerHTML = wholes[frame];
    };
  }
  const svg = one(picture, "svg");
  const alt = svg.getAttribute("aria-label");
  const show = stack(one(svg, ".gd-parts"));
  let count = 0;
  const kept = changes.gains.map((gain) => {
    count += gain;
    return count;
  });
  return (frame, values) => {
    show(kept[frame], changes.tails[frame]);
    svg.setAttribute("aria-label", `${changes.alts[frame] ?? alt} ${values}`);
  };
}

export class Player extends HTMLElement {
  frame = 0;
  last = 0;
  /** The last frame's note, such as a run's verdict. */
  ending = "";
  #timer = 0;
  /** @type {((frame: number) => void) | undefined} */
  #draw;

  connectedCallback() {
    if (!this.#draw) this.#setUp();
    addEventListener("beforeprint", this.#print);
    addEventListener("afterprint", this.#print);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
    removeEventListener("beforeprint", this.#print);
    removeEventListener("afterprint", this.#print);
  }

  /** Go to a frame, and stay there. @param {number} frame */
  show(frame) {
    this.#setRunning(false);
    this.#go(frame);
  }

  /** @param {Event} event */
  #print = (event) => {
    this.#setRunning(false);
    this.#draw?.(event.type === "beforeprint" ? this.last : this.frame);
  };

  /** @param {string} action */
  #button = (action) => one(this, `:scope > .gd-transport [data-action=${action}]`);

  #setUp() {
    /** @type {Frames} */
    const { panels, readouts, notes } = JSON.parse(this.dataset.frames ?? "");
    const pictures = [...one(this, ".gd-pictures").children];
    const projectors = pictures.map((picture, i) => projector(picture, panels[i]));
    const status = one(this, ":scope > [role=status]");
    const fields = all(status, "span");
    const numbers = all(status, "b").map((b) => /** @type {Text} */ (b.firstChild));
    const note = one(status, "p");
    const slider = /** @type {HTMLInputElement} */ (one(this, ":scope > .gd-transport input"));
    const [back, step, run] = ["back", "step", "run"].map(this.#button);
    const body = this.querySelector(":scope > .gd-table tbody");
    const everyRow = [...(body?.children ?? [])];
    const showRows = body && stack(body);
    this.last = Number(slider.max);
    this.ending = notes[this.last] ?? "";

    this.#draw = (frame) => {
      for (const [i, source] of readouts.entries()) {
        numbers[i].data = Array.isArray(source)
          ? source[frame]
          : everyRow[frame].children[source].textContent;
      }
      note.textContent = notes[frame] ?? "";
      const values = `${fields.map((field) => field.textContent).join(", ")}.`;
      for (const project of projectors) project(frame, values);
      showRows?.(everyRow.length - this.last + frame);
      slider.value = `${frame}`;
      slider.ariaValueText = numbers[0].data;
      disable(back, frame === 0);
      disable(step, frame === this.last);
      disable(run, this.last === 0 || still.matches);
    };

    slider.oninput = () => this.show(slider.valueAsNumber);
    step.onclick = () => this.show(this.frame + 1);
    back.onclick = () => this.show(this.frame - 1);
    this.#button("reset").onclick = () => this.show(0);
    run.onclick = () => {
      if (still.matches || this.last === 0) return;
      if (this.frame === this.last) this.#go(0);
      if (this.#timer) this.show(this.frame);
      else this.#setRunning(true);
    };
    this.#draw(0);
  }

  /** @param {number} frame */
  #go(frame) {
    this.frame = Math.min(Math.max(frame, 0), this.last);
    if (this.frame === this.last) this.#setRunning(false);
    this.#draw?.(this.frame);
    this.dispatchEvent(new Event("gd-frame", { bubbles: true }));
  }

  /** @param {boolean} running */
  #setRunning(running) {
    // A screen reader hears where the run stops, not every frame on the way.
    one(this, ":scope > [role=status]").ariaLive = running ? "off" : "polite";
    if (running === Boolean(this.#timer)) return;
    const run = this.#button("run");
    [run.textContent, run.dataset.pause] = [run.dataset.pause ?? "", run.textContent];
    clearInterval(this.#timer);
    const pace = Math.min(Math.max(8000 / this.last, 50), 600);
    this.#timer = running ? window.setInterval(() => this.#go(this.frame + 1), pace) : 0;
  }
}

define("gd-player", Player);
