// Connects a lab's controls to its engine, and the engine's replies to the page.
import { define } from "../lib/define.js";
import { all, one } from "../lib/dom.js";
import { controlsOf, settingsInUse } from "../lib/lab/controls.js";
import { Engine } from "../lib/lab/engine.js";
import { extras } from "../lib/lab/extras.js";
import { linkedLabs, linkTo } from "../lib/lab/link.js";
import { Points } from "../lib/lab/points.js";
import { download, standalone } from "../lib/lab/save.js";
import { inWorker } from "../lib/lab/worker.js";
import "./player.js";

/** @typedef {import("../lib/lab/engine.js").Settings} Settings */
/** @typedef {import("./player.js").Player} Player */

/** Half-typed text is not yet a mistake, nor is a moving slider news: wait this long to say so. */
const PAUSE = 400;

const labsOnPage = () => /** @type {Lab[]} */ (all(document, "gd-lab"));

extras.javascript = inWorker;

export class Lab extends HTMLElement {
  /** @type {{name: string, presets: Settings[], understood: Record<string, any>}} */
  data = JSON.parse(this.dataset.lab ?? "");
  #controls = controlsOf(this, (typed, held) => this.#compute({ typed }, held));
  #opening = Object.fromEntries(this.#controls.map(({ name, setting }) => [name, setting]));
  #engine = new Engine(
    (reply) => extras[this.dataset.engine ?? ""](this, this.data, reply),
    (reply, request) => this.#receive(reply, request),
  );
  #alert = one(this, ":scope > [role=alert]");
  /** Screen readers follow only a live region that stays, and the output is replaced whole. */
  #news = one(this, ".gd-tools [aria-live]");
  #presets = all(this, ".gd-presets button");
  #output = one(this, ".gd-output");
  #progress = /** @type {HTMLProgressElement} */ (one(this, "progress"));
  /** The settings of the picture on show, which an unusable input leaves as they were. */
  #shown = settingsInUse(this.#controls);
  /** What to do when the newest request is answered. */
  #plan = { typed: false, frame: 0, linked: false, note: "" };
  /** The timer of what is about to be said, which newer input makes stale. */
  #speech = 0;

  connectedCallback() {
    // Python is a large download, so it waits for a reach for the controls, not a passing pointer.
    const heavy = this.dataset.engine === "python";
    const reach = (/** @type {Event} */ { target }) => {
      const near = /** @type {Element} */ (target).closest(".gd-fields, .gd-presets *, .gd-handle");
      if (!this.matches("[data-static]") && (near || !heavy)) this.#engine.start();
    };
    this.onpointerover = reach;
    this.addEventListener("focusin", reach);
    this.onfullscreenchange = () => {
      const fill = this.#tool("fill");
      [fill.textContent, fill.dataset.leave] = [fill.dataset.leave ?? "", fill.textContent];
    };
    for (const [i, preset] of this.#presets.entries()) {
      preset.onclick = () => this.#apply(this.data.presets[i], {});
    }
    this.#setUpTools();
    this.#refresh(this.data.understood);
    addEventListener("hashchange", this.#followLink);
    // The page's program comes after its labs.
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", this.#followLink);
    else setTimeout(this.#followLink);
  }

  disconnectedCallback() {
    this.#engine.stop();
    removeEventListener("hashchange", this.#followLink);
  }

  get state() {
    return { settings: this.#shown, frame: this.#players()[0]?.frame ?? 0 };
  }

  #players = () => /** @type {Player[]} */ (all(this.#output, "gd-player"));

  /** @param {string} action */
  #tool = (action) => one(this, `.gd-tools [data-action=${action}]`);

  /** Set the controls, resetting those left out. @param {Settings} settings @param {object} plan */
  #apply(settings, plan) {
    const wanted = { ...this.#opening, ...settings };
    for (const control of this.#controls) control.setting = wanted[control.name];
    this.#compute(plan);
  }

  /** @param {object} plan @param {number[] | null} held */
  #compute(plan, held = null) {
    this.#plan = { typed: false, frame: 0, linked: false, note: "", ...plan };
    this.#ask({ settings: settingsInUse(this.#controls), held, csv: false });
  }

  /** @param {import("../lib/lab/engine.js").Request} request */
  #ask(request) {
    clearTimeout(this.#speech);
    this.ariaBusy = "true";
    this.#progress.removeAttribute("value");
    this.#engine.ask(request);
  }

  /** @param {import("../lib/lab/engine.js").Reply} reply
   * @param {import("../lib/lab/engine.js").Request} [request] Left out for news of loading. */
  #receive(reply, request) {
    const newest = !this.#engine.busy;
    if (reply.progress !== undefined) {
      this.#progress.value = reply.progress;
    } else if (!request) {
      if (newest) this.#settle(reply.error ?? "");
    } else if (request.csv && reply.csv !== undefined) {
      // The byte order mark tells Excel that this is UTF-8.
      download(`${this.data.name}.csv`, "text/csv", `\ufeff${reply.csv}`);
      if (newest) this.ariaBusy = "false";
    } else if (reply.html !== undefined) {
      this.#replaceOutput(extras.typeset?.(reply.html) ?? reply.html);
      this.#shown = request.settings;
      this.#refresh(newest ? reply.understood : undefined);
      if (!newest) return;
      if (this.#plan.frame) for (const player of this.#players()) player.show(this.#plan.frame);
      this.#settle(this.#plan.note);
      this.#speech = window.setTimeout(this.#announce, PAUSE);
    } else if (newest && this.#plan.linked) {
      this.#refuseLink();
    } else if (newest) {
      const cause = reply.error ?? `${this.#alert.dataset.failed}\n${reply.fault}`;
      const complain = () => this.#settle(cause, reply.control);
      this.#speech = window.setTimeout(complain, this.#plan.typed ? PAUSE : 0);
    }
  }

  /** Show a new result. The focus stays where it was, and the players keep quiet.
   * @param {string} html */
  #replaceOutput(html) {
    const stops = () => all(this.#output, "button, input, .gd-table");
    const focused = stops().indexOf(/** @type {HTMLElement} */ (document.activeElement));
    this.#output.innerHTML = html;
    for (const status of all(this.#output, "[role=status]")) status.ariaLive = "off";
    stops()[focused]?.focus({ preventScroll: true });
  }

  /** Say what a glance shows: how the runs end and any text, or else what comes first. */
  #announce = () => {
    const words = all(this.#output, "gd-player, :scope > :is(p, pre)")
      .map((part) => /** @type {Player} */ (part).ending ?? part.textContent)
      .join(" ");
    this.#news.textContent =
      words.trim() || (this.#output.querySelector("[aria-label]")?.ariaLabel ?? "");
  };

  /** Bring everything around the output into line with it.
   * @param {Record<string, any> | undefined} understood Left out if newer input is waiting. */
  #refresh(understood) {
    this.#tool("svg").hidden = !this.#output.querySelector(".gd-figure");
    this.#tool("csv").hidden = !this.#output.querySelector(".gd-table");
    this.#tool("link").hidden = true;
    this.#news.textContent = "";
    this.dispatchEvent(new CustomEvent("gd-drawn", { detail: understood }));
    if (!understood) return;
    for (const control of this.#controls) control.confirm(understood[control.name]);
    for (const [i, preset] of this.#presets.entries()) {
      const wanted = this.data.presets[i];
      preset.ariaCurrent = `${Object.entries(this.#shown).every(([name, text]) => wanted[name] === text)}`;
    }
  }

  /** Finish, with a message whose later lines point at the place.
   * @param {string} message @param {string | null} [culprit] */
  #settle(message, culprit) {
    const [cause, ...place] = message.split("\n");
    this.#alert.textContent = cause;
    for (const { name, label, field } of this.#controls) {
      field.ariaInvalid = `${name === culprit}`;
      if (name === culprit) this.#alert.prepend(`${label}: `);
    }
    if (place.length) {
      this.#alert.appendChild(document.createElement("samp")).textContent = place.join("\n");
    }
    this.ariaBusy = "false";
  }

  #followLink = () => {
    if (this.matches("[data-static]")) return;
    const linked = linkedLabs();
    const names = labsOnPage().map((lab) => lab.data.name);
    const first = [...linked.keys()].find((name) => names.includes(name));
    if (linked.size && (first ?? names[0]) === this.data.name) {
      this.scrollIntoView();
      if (!first) this.#refuseLink();
    }
    const state = linked.get(this.data.name);
    if (state === undefined) return;
    if (!state) return this.#refuseLink();
    this.#apply(state.settings, { frame: state.frame, linked: true });
    // A setting that no control took up, such as an option that does not exist.
    const taken = new Map(this.#controls.map(({ name, setting }) => [name, setting]));
    if (Object.entries(state.settings).some(([name, text]) => taken.get(name) !== text)) {
      this.#refuseLink();
    }
  };

  #refuseLink() {
    this.#apply({}, { note: this.#alert.dataset.damaged });
  }

  #setUpTools() {
    this.#tool("share").onclick = () => {
      const labs = [...new Set([this, ...labsOnPage()])];
      const box = /** @type {HTMLInputElement} */ (this.#tool("link"));
      box.value = linkTo(labs.map((lab) => [lab.data.name, lab.state]));
      box.hidden = false;
      box.select();
      clearTimeout(this.#speech);
      this.#news.textContent = "";
      // Where the clipboard is out of bounds, the link is in view and selected.
      navigator.clipboard?.writeText(box.value).then(
        () => this.#news.append(`${box.dataset.copied}`),
        () => {},
      );
    };
    this.#tool("svg").onclick = () => {
      const figures = /** @type {SVGSVGElement[]} */ ([
        ...this.querySelectorAll(".gd-figure > svg"),
      ]);
      const file = standalone(figures, getComputedStyle(this).backgroundColor);
      download(`${this.data.name}.svg`, "image/svg+xml", file);
    };
    this.#tool("csv").onclick = () => {
      if (!this.#engine.busy) this.#ask({ settings: this.#shown, held: null, csv: true });
    };
    this.#tool("fill").hidden = !document.fullscreenEnabled;
    this.#tool("fill").onclick = () =>
      document.fullscreenElement ? document.exitFullscreen() : this.requestFullscreen();
  }
}

define("gd-lab", Lab);
define("gd-points", Points);
