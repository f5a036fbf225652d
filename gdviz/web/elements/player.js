// Steps through precomputed frames. gdviz/kit/playback/player.py describes their form.
import { define } from "../lib/define.js";
import { all, one } from "../lib/dom.js";
import { glide } from "../lib/player/glide.js";
import { projector, stack } from "../lib/player/projector.js";
import { answerPointing, pointing } from "../lib/player/reach.js";

/** @typedef {{panels: (import("../lib/player/projector.js").Changes | null)[], hold: boolean,
 *   readouts: [string[], number][], notes: Record<number, string>}} Frames */

/** The milliseconds that a step takes. */
const GLIDE = 280;

const still = matchMedia("(prefers-reduced-motion: reduce)");

/** Not by `disabled`, which would drop the keyboard's focus.
 * @param {HTMLElement} button @param {boolean} off */
function disable(button, off) {
  button.ariaDisabled = off ? "true" : null;
}

export class Player extends HTMLElement {
  frame = 0;
  last = 0;
  /** The last frame's note, such as a run's verdict. */
  ending = "";
  /** Each frame's row of the table, if it has one. @type {(Element | undefined)[]} */
  rows = [];
  /** The colours of a race's paths, in the order of their columns. @type {string[]} */
  racers = [];
  /** @type {Frames} */
  #data = JSON.parse(this.dataset.frames ?? "");
  /** Each picture, with its markup as it opens.
   * @type {({element: Element, opening?: string} & import("../lib/player/projector.js").Projector)[]} */
  pictures = [];
  #source = this.innerHTML;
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

  /** The frame that a lab's next player will open at. */
  get heldFrame() {
    return this.#data.hold ? this.frame : 0;
  }

  /** Go to a frame, and stay there. @param {number} frame */
  show(frame, duration = GLIDE) {
    this.#setRunning(false);
    this.#go(frame, duration);
  }

  /** Take the place of a lab's earlier player, so that what a control has changed can be seen.
   * @param {Player} earlier */
  succeed(earlier) {
    const { hold } = this.#data;
    const same = this.pictures.map(({ opening }, i) => opening === earlier.pictures[i]?.opening);
    if (hold) this.show(earlier.frame, 0);
    for (const [i, { element, show }] of this.pictures.entries()) {
      const needsHint = element.querySelector(".gd-head") || (same[i] && !hold);
      if (needsHint && !element.querySelector(".gd-ahead")) show(this.frame, this.#values(), true);
    }
    // Frames that are swapped whole cannot lie over each other, so those go to their end.
    const isUnseen = !(hold || same.includes(false) || this.querySelector(".gd-ahead path"));
    if (isUnseen && this.#source !== earlier.#source) this.show(this.last, 0);
  }

  /** Take the frames that the page left out from the same player, as its lab computes it.
   * @param {Element} whole */
  complete(whole) {
    const { panels, readouts } = JSON.parse(whole.getAttribute("data-frames") ?? "");
    this.#data.readouts = readouts;
    for (const [i, own] of this.#data.panels.entries())
      own?.tails.splice(0, Infinity, ...panels[i].tails);
    const rows = all(whole, ":scope > .gd-table tbody tr");
    for (const row of this.rows.slice().reverse())
      if (row) row.innerHTML = `${rows.pop()?.innerHTML}`;
  }

  /** Make sure of a frame, and of those before it. @param {number} frame */
  need(frame) {
    const isBlank = this.rows[Math.min(frame, this.last - 1)]?.textContent === "";
    if (isBlank) this.dispatchEvent(new Event("gd-blank", { bubbles: true }));
  }

  /** A readout's text in a frame. @param {number} readout @param {number} frame */
  read(readout, frame) {
    const [texts, column] = this.#data.readouts[readout];
    return texts[frame] ?? this.rows[frame]?.children[column].textContent;
  }

  #fields = () => all(this, ":scope > [role=status] > span");

  #values = () =>
    `${this.#fields()
      .map((field) => field.textContent)
      .join(", ")}.`;

  /** @param {Event} event */
  #print = (event) => {
    this.#setRunning(false);
    this.#draw?.(event.type === "beforeprint" ? this.last : this.frame);
  };

  /** @param {string} action */
  #button = (action) => one(this, `:scope > .gd-transport [data-action=${action}]`);

  #setUp() {
    const { panels, readouts, notes } = this.#data;
    this.pictures = [...one(this, ".gd-pictures").children].map((element, i) => ({
      element,
      ...projector(element, panels[i]),
    }));
    const status = one(this, ":scope > [role=status]");
    const fields = this.#fields();
    const numbers = all(status, "b");
    const note = one(status, "p");
    const slider = /** @type {HTMLInputElement} */ (one(this, ":scope > .gd-transport input"));
    const [back, step, run] = ["back", "step", "run"].map(this.#button);
    const body = this.querySelector(":scope > .gd-table tbody");
    const everyRow = [...(body?.children ?? [])];
    const showRows = body && stack(body);
    this.last = Number(slider.max);
    this.ending = notes[this.last] ?? "";
    this.rows = [...Array(this.last + 1 - everyRow.length), ...everyRow];

    this.#draw = (frame) => {
      pointing?.putOut();
      this.need(frame);
      for (const [i, [texts]] of readouts.entries()) {
        numbers[i].textContent = this.read(i, frame);
        fields[i].className = frame < texts.length ? "" : "gd-spoken";
      }
      note.textContent = notes[frame] ?? "";
      const values = this.#values();
      for (const { show } of this.pictures) show(frame, values);
      showRows?.(everyRow.length - this.last + frame);
      slider.value = `${frame}`;
      slider.ariaValueText = numbers[0].textContent;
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
    for (const picture of this.pictures)
      picture.opening = picture.element.lastElementChild?.innerHTML;
    const heads = [...this.pictures[0].element.querySelectorAll(".gd-head")];
    if (heads.length > 1) this.racers = heads.map((head) => head.classList[1].slice(3));
  }

  /** @param {number} frame @param {number} duration */
  #go(frame, duration = 0) {
    const wanted = Math.min(Math.max(frame, 0), this.last);
    const glides = duration && !still.matches && Math.abs(wanted - this.frame) === 1;
    const moves = glides ? this.pictures.map(({ element }) => glide(element)) : [];
    this.frame = wanted;
    if (this.frame === this.last) this.#setRunning(false);
    this.#draw?.(this.frame);
    for (const move of moves) move({ duration, easing: this.#timer ? "linear" : "ease-out" });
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
    this.#timer = running ? window.setInterval(() => this.#go(this.frame + 1, pace), pace) : 0;
  }
}

if (!customElements.get("gd-player")) answerPointing();
define("gd-player", Player);
