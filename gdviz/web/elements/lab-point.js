// <gd-points>: the grips on a lab's draggable points. They lie over the figure, so they outlive
// each redrawing, and they work the lab by writing into its text box. It runs after lab.js.
import { ARROWS, shareOf, valueAt } from "../lib/axes.js";
import { define } from "../lib/define.js";
import { all, one } from "../lib/dom.js";
import { plainValue } from "../lib/lab/controls.js";

/** @typedef {import("../lib/axes.js").Axis} Axis */
/** @typedef {(axis: Axis, index: number) => number} Coordinate */

/** The window holds still between presses of an arrow key that are no further apart than this. */
const REST = 700;

export class Points extends HTMLElement {
  #lab = /** @type {import("./lab.js").Lab} */ (this.closest("gd-lab"));
  stage = one(this.#lab, ".gd-stage");
  /** It holds the grips, and on a phone stays in sight with their figure. */
  layer = document.createElement("div");
  #field = /** @type {HTMLInputElement} */ (one(this, "[name]"));
  /** @type {{svg: SVGSVGElement, axes: Axis[], hold: number[]} | undefined} */
  figure;
  /** @type {number[][]} */
  points = [];
  /** @type {HTMLButtonElement[]} */
  grips = [];
  /** Whether the lab was last asked to keep its window, and the timer that will end that. */
  #holding = false;
  #rest = 0;
  /** The figure's axes and the points, as the grips were last put. */
  #placed = "";

  constructor() {
    super();
    if (this.#field.closest("[data-static]")) return;
    this.stage.prepend(this.layer);
    this.#lab.addEventListener("gd-drawn", (event) =>
      this.#attach(/** @type {CustomEvent} */ (event).detail),
    );
    this.#attach(this.#lab.data.understood);
    new ResizeObserver(this.#place).observe(this.#lab);
  }

  connectedCallback() {
    addEventListener("scroll", this.#place);
  }

  disconnectedCallback() {
    removeEventListener("scroll", this.#place);
  }

  /** Find the figure that has the points, after a redrawing or a new setting.
   * @param {Record<string, any> | null} understood Null while the learner is ahead of the drawing. */
  #attach(understood) {
    const written = this.#field.value.split("\n").map((line) => line.split(",").map(plainValue));
    if (written.every((at) => at.length === 2 && at.every(Number.isFinite))) this.points = written;
    this.points = structuredClone(understood?.[this.#field.name]) ?? this.points;
    this.figure = undefined;
    for (const figure of this.closest("[hidden]") ? [] : all(this.stage, "[data-plane]")) {
      const { points, x, y, hold } = JSON.parse(figure.dataset.plane ?? "");
      const svg = /** @type {SVGSVGElement} */ (/** @type {Element} */ (one(figure, "svg")));
      if (points.includes(this.#field.name)) this.figure ??= { svg, axes: [x, y], hold };
    }
    this.layer.className = `gd-grips ${this.figure?.svg.closest(".gd-pinned") ? "gd-pinned" : ""}`;
    // Measuring lays the page out, which can wait for the frame if the grips are unlikely to move.
    const placed = JSON.stringify([this.figure?.axes, this.points]);
    if (placed === this.#placed) requestAnimationFrame(this.#place);
    else this.#place();
    this.#placed = placed;
  }

  /** Put a grip on each point. */
  #place = () => {
    for (const spare of this.grips.splice(this.points.length)) spare.remove();
    const toScreen = this.figure?.svg.getScreenCTM() ?? undefined;
    const corner = this.layer.getBoundingClientRect();
    for (const [index, point] of this.points.entries()) {
      this.grips[index] ??= this.#grip(index);
      const axes = this.figure?.axes ?? [];
      const shares = axes.map((axis, i) => shareOf(axis, point[i]));
      this.grips[index].hidden = !toScreen || !shares.every((at) => at > -0.01 && at < 1.01);
      const [x, y] = axes.map(([, , from, to], i) => from + shares[i] * (to - from));
      const at = new DOMPoint(x, y).matrixTransform(toScreen);
      this.grips[index].style.translate = `${at.x - corner.x}px ${at.y - corner.y}px`;
    }
  };

  /** @param {number} index */
  #grip(index) {
    const grip = document.createElement("button");
    const isOneOfMany = this.querySelector("button");
    grip.className = "gd-handle gd-live";
    grip.ariaLabel = `${this.#field.dataset.handle}${isOneOfMany ? ` (${index + 1})` : ""}`;
    this.layer.append(grip);

    grip.onpointerdown = (down) => {
      grip.setPointerCapture(down.pointerId);
      const box = grip.getBoundingClientRect();
      const [dx, dy] = [box.x + box.width / 2 - down.x, box.y + box.height / 2 - down.y];
      grip.onpointermove = ({ x, y }) => this.move(index, this.under(x + dx, y + dy));
    };
    grip.onlostpointercapture = () => {
      grip.onpointermove = null;
      this.#letGo();
    };
    grip.onblur = this.#letGo;
    grip.onkeydown = (event) => {
      const direction = ARROWS[event.key];
      if (!direction) return;
      event.preventDefault();
      const [stride, point] = [event.shiftKey ? 0.004 : 0.025, this.points[index]];
      this.move(index, (axis, i) =>
        direction[i] ? valueAt(axis, shareOf(axis, point[i]) + stride * direction[i]) : point[i],
      );
      this.#rest = window.setTimeout(this.#letGo, REST);
    };
    return grip;
  }

  /** @param {number} x @param {number} y @returns {Coordinate} */
  under(x, y) {
    const inSvg = new DOMPoint(x, y).matrixTransform(this.figure?.svg.getScreenCTM()?.inverse());
    return (axis, i) => valueAt(axis, ((i ? inSvg.y : inSvg.x) - axis[2]) / (axis[3] - axis[2]));
  }

  /** @param {number} index @param {Coordinate} coordinate */
  move(index, coordinate, holding = true) {
    if (!this.figure) return;
    this.points[index] = this.figure.axes.map(coordinate);
    this.changed(holding);
  }

  /** At rest, the window is again the one that the settings give, as it is for a link. */
  #letGo = () => this.#holding && this.changed();

  changed(holding = false) {
    clearTimeout(this.#rest);
    this.#holding = holding;
    this.#field.value = this.points.map((point) => point.join(", ")).join("\n");
    this.#place();
    const detail = holding ? this.figure?.hold : null;
    this.#field.dispatchEvent(new CustomEvent("input", { bubbles: true, detail }));
  }
}

define("gd-points", Points);
