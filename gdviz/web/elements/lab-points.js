// <gd-point-set>: draggable points that can also be added and removed. It runs after lab-point.js.
import { valueAt } from "../lib/axes.js";
import { define } from "../lib/define.js";
import { all } from "../lib/dom.js";

const Points = /** @type {typeof import("./lab-point.js").Points} */ (
  customElements.get("gd-points")
);

class PointSet extends Points {
  /** The point that was touched last, which is the one to remove. */
  #chosen = -1;
  /** Where a lab has several sets, the radio button that sends presses to this one. */
  #pen = /** @type {HTMLInputElement | null} */ (this.querySelector("[type=radio]"));

  constructor() {
    super();
    if (this.closest("[data-static]")) return;
    const [add, remove] = all(this, "button");
    // Each new point lands a little way from the last, so that none hides another.
    add.onclick = () =>
      this.#add((axis, i) => valueAt(axis, 0.3 + ((this.points.length * (0.07 + i / 9)) % 0.4)));
    remove.onclick = () => this.#remove(this.#chosen);
    this.stage.addEventListener("click", ({ target, x, y }) => {
      const isOnFigure = this.figure?.svg.contains(/** @type {Node} */ (target));
      if (isOnFigure && this.#takesPresses()) this.#add(this.under(x, y));
    });
    // Choosing a set changes no setting.
    this.#pen?.addEventListener("input", (event) => event.stopPropagation());

    const indexOf = (/** @type {Event} */ { target }) =>
      this.grips.indexOf(/** @type {HTMLButtonElement} */ (target));
    for (const type of ["focusin", "pointerdown"]) {
      this.layer.addEventListener(type, (event) => {
        this.#chosen = indexOf(event);
      });
    }
    this.layer.ondblclick = (event) => this.#remove(indexOf(event));
    this.layer.onkeydown = (event) => {
      if (!["Delete", "Backspace"].includes(event.key)) return;
      const index = indexOf(event);
      this.#remove(index);
      (this.grips.at(Math.min(index, this.grips.length - 1)) ?? add).focus();
    };
  }

  /** Of the sets on one figure, a press adds to the one that is ticked, or else to the first. */
  #takesPresses() {
    const sets = /** @type {PointSet[]} */ (all(this.closest("gd-lab") ?? this, "gd-point-set"));
    const rivals = sets.filter((set) => set.figure?.svg === this.figure?.svg);
    return this === (rivals.find((set) => set.#pen?.checked) ?? rivals[0]);
  }

  /** @param {import("./lab-point.js").Coordinate} coordinate */
  #add(coordinate) {
    this.#chosen = this.points.length;
    this.move(this.#chosen, coordinate, false);
  }

  /** @param {number} index */
  #remove(index) {
    this.points.splice(index < this.points.length ? index : -1, 1);
    this.#chosen = -1;
    this.changed();
  }
}

define("gd-point-set", PointSet);
