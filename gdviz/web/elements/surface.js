// <gd-surface>: the grip that lies over a surface and turns it. The page's program does the
// drawing, from the scene and the trails that gdviz/kit/figures/surfaces/ leaves in the figure.
import { define } from "../lib/define.js";
import { all, one } from "../lib/dom.js";
import { program } from "../lib/program.js";

/** @typedef {{turn: number, tilt: number}} View */

/** A lab or a player may replace its figures, so it is they that keep the learner's view.
 * @type {WeakMap<Element, View>} */
const views = new WeakMap();

/** The degrees of turn and of tilt for each key. @type {Record<string, number[]>} */
const KEYS = { ArrowLeft: [6, 0], ArrowRight: [-6, 0], ArrowUp: [0, -4], ArrowDown: [0, 4] };

/** In degrees. From lower down, the surface would hide its own axes. */
const [LEAST_TILT, MOST_TILT] = [12, 88];

/** @param {unknown[]} given @returns {string[]} */
const draw = (...given) => program()?.surface(...given) ?? [];

class Surface extends HTMLElement {
  /** @type {Element} */
  #host = this.closest("gd-lab") ?? this.closest("gd-player") ?? this;
  #opening = { turn: Number(this.dataset.turn), tilt: Number(this.dataset.tilt) };
  /** The ground and the trails as they are turned, in place of the figure's own parts. */
  #layers = [0, 1].map(() => document.createElementNS("http://www.w3.org/2000/svg", "g"));
  /** What the ground was last drawn from. A player's step seldom changes it. */
  #drawn = "";
  #request = 0;

  get #view() {
    return views.get(this.#host) ?? this.#opening;
  }

  connectedCallback() {
    this.hidden = false;
    this.tabIndex = 0;
    this.role = "slider";
    this.ariaLabel = this.dataset.name ?? "";
    this.ariaValueMax = "360";
    this.#show();
    this.onpointerdown = (/** @type {PointerEvent} */ down) => {
      this.setPointerCapture(down.pointerId);
      const [{ turn, tilt }, rate] = [this.#view, 240 / this.clientWidth];
      this.onpointermove = (/** @type {PointerEvent} */ { x, y }) =>
        this.#turnTo(turn - (x - down.x) * rate, tilt + (y - down.y) * rate);
    };
    this.onlostpointercapture = () => {
      this.onpointermove = null;
    };
    this.ondblclick = () => this.#turnTo(this.#opening.turn, this.#opening.tilt);
    this.onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const move = KEYS[event.key];
      const { turn, tilt } = move ? this.#view : this.#opening;
      if (!move && event.key !== "Home") return;
      event.preventDefault();
      this.#turnTo(turn + (move?.[0] ?? 0), tilt + (move?.[1] ?? 0));
    };
  }

  /** @param {number} turn @param {number} tilt */
  #turnTo(turn, tilt) {
    views.set(this.#host, { turn, tilt: Math.min(Math.max(tilt, LEAST_TILT), MOST_TILT) });
    cancelAnimationFrame(this.#request);
    // The surfaces of one lab or player turn together.
    const grips = this.#host === this ? [this] : all(this.#host, "gd-surface");
    this.#request = requestAnimationFrame(() => {
      for (const grip of grips) /** @type {Surface} */ (grip).#show();
    });
  }

  #show() {
    const { turn, tilt } = this.#view;
    const bearing = ((-Math.round(turn) % 360) + 360) % 360;
    this.ariaValueNow = `${bearing}`;
    this.ariaValueText = `${bearing}°, ${Math.round(tilt)}°`;
    if (!views.has(this.#host)) return;
    const parts = one(/** @type {Element} */ (this.parentElement), ".gd-parts");
    const [ground, paths] = this.#layers;
    if (!ground.isConnected) {
      parts.setAttribute("display", "none");
      parts.after(ground, paths);
      new MutationObserver(() => this.#show()).observe(parts, { childList: true });
    }
    const scene = one(parts, ":scope > [data-scene]").dataset.scene ?? "";
    const [trails, ahead] = [":scope", ":scope > .gd-ahead"].map((within) =>
      all(parts, `${within} > * > [data-trail]`).map((each) =>
        JSON.parse(each.dataset.trail ?? ""),
      ),
    );
    const whole = this.#drawn !== `${turn} ${tilt}${scene}`;
    this.#drawn = `${turn} ${tilt}${scene}`;
    const drawn = draw(JSON.parse(scene), trails, turn, tilt, whole);
    if (whole) ground.innerHTML = drawn[0];
    const faint = ahead.length ? draw(JSON.parse(scene), ahead, turn, tilt, false)[1] : "";
    paths.innerHTML = `${faint && `<g class="gd-ahead">${faint}</g>`}${drawn[1]}`;
  }
}

define("gd-surface", Surface);
