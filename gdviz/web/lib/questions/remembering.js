// What questions, practice, predictions and the lesson's progress share.
import { all } from "../dom.js";
import { follow, recall, remember } from "../storage.js";

/** Write an element's `data-words` into it, with the blanks filled.
 * @param {HTMLElement} element @param {Record<string, unknown>} values */
export function fill(element, values) {
  const words = element.dataset.words ?? "";
  const text = words.replace(/{(\w+)}/g, (_, name) => `${values[name]}`);
  if (element.textContent !== text) element.textContent = text;
}

/** A stored count, or 0 if it is anything else. @param {unknown} value */
export const counted = (value) => (Number.isInteger(value) ? Math.max(Number(value), 0) : 0);

/** The rest of a double click goes nowhere, since something else may now be under the pointer.
 * @param {MouseEvent} event */
function dropRepeatedClick(event) {
  if (event.detail < 2) return removeEventListener("click", dropRepeatedClick, true);
  event.preventDefault();
  event.stopPropagation();
}

/** Close the solutions that the learner has opened, and return them. @param {ParentNode} within */
export function closeSolutions(within) {
  // theme.js marks those that the author left open.
  const opened = all(within, "details.solution[open]:not(.given)");
  for (const box of opened) box.removeAttribute("open");
  return opened;
}

/** A widget that shows what is stored: on arrival, and whenever that changes. */
export class Remembering extends HTMLElement {
  #listening = new AbortController();

  connectedCallback() {
    this.#listening = new AbortController();
    follow(() => this.restore(), this.#listening.signal);
    this.listen(document, "gd-markable", () => this.restore());
    this.#moveFormerWork();
    this.restore();
  }

  /** Bring in what the first release stored, under one of the ids that it may have used. */
  #moveFormerWork() {
    const [own, ...others] = this.dataset.was?.split(" ") ?? [];
    if (!own || recall(this.id) !== undefined) return;
    /** @param {string} id */
    const isAnothers = (id) => id !== own && document.querySelector(`[data-was^="${id}"]`);
    const former = [own, ...others].find((id) => recall(id) !== undefined && !isAnothers(id));
    if (!former) return;
    remember(this.id, recall(former));
    if (recall(this.id) !== undefined) remember(former, undefined);
  }

  disconnectedCallback() {
    this.#listening.abort();
  }

  /** @param {EventTarget} target @param {string} type @param {(event: Event) => void} action */
  listen(target, type, action) {
    target.addEventListener(type, action, { signal: this.#listening.signal });
  }

  /** Act once on a press of `button`, even if it is a double click or a key held down.
   * @param {HTMLElement} button @param {() => void} action */
  onPress(button, action) {
    this.listen(button, "keydown", (event) => {
      const { key, repeat } = /** @type {KeyboardEvent} */ (event);
      if (repeat && key === "Enter") event.preventDefault();
    });
    this.listen(button, "click", (event) => {
      event.preventDefault();
      addEventListener("click", dropRepeatedClick, true);
      action();
    });
  }

  restore() {}

  /** The place that was stored, if it is one of `count`, or else the first. @param {number} count */
  recallPlace(count) {
    const place = counted(recall(this.id));
    return place < count ? place : 0;
  }
}
