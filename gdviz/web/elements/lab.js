// Connects a lab's controls to its engine, and the engine's replies to the page.
import { define } from "../lib/define.js";
import { all, one } from "../lib/dom.js";
import { controlsOf, settingsInUse, settingsOf } from "../lib/lab/controls.js";
import { Engine } from "../lib/lab/engine.js";
import { extras } from "../lib/lab/extras.js";
import { changes, Kept } from "../lib/lab/kept.js";
import { isNewLink, linkedLabs } from "../lib/lab/link.js";
import { completeOutput, playersIn, replaceOutput, summaryOf } from "../lib/lab/output.js";
import { measurePin, pin } from "../lib/lab/pin.js";
import { isBrief } from "../lib/lab/players.js";
import { download } from "../lib/lab/save.js";
import { labsOnPage, setUpTools } from "../lib/lab/tools.js";
import { atOnce, inWorker } from "../lib/lab/worker.js";
import { follow, hasUnsaved } from "../lib/storage.js";
import "./player.js";

/** @typedef {import("../lib/lab/engine.js").Settings} Settings */
/** What to do when a request is answered: whether it was `typed` or `linked`, the `frames` to go to,
 * and a `note` to show.
 * @typedef {{typed?: boolean, linked?: boolean, frames?: number[], note?: string}} Plan */

/** Half-typed text is not yet a mistake, nor is a moving slider news: wait this long to say so. */
const PAUSE = 400;
/** A control that has stood still for this long has stopped moving. */
const REST = 150;

extras.javascript = inWorker;

export class Lab extends HTMLElement {
  /** @type {{name: string, presets: Settings[], understood: Record<string, any>, brief?: boolean}} */
  data = JSON.parse(this.dataset.lab ?? "");
  #controls = controlsOf(this, ({ name, field }, typed, held) => {
    this.#compute({ typed }, held);
    // Points that are placed by hand are as much work as those that are typed.
    this.#keep(name, typed || field.type === "textarea");
  });
  #opening = settingsOf(this.#controls);
  #kept = new Kept(this.data.name, this.#opening);
  #engine = new Engine(
    (reply) => extras[this.dataset.engine ?? ""](this, this.data, reply),
    (reply, request) => this.#receive(reply, request),
  );
  #alert = one(this, ":scope > [role=alert]");
  /** Screen readers follow only a live region that stays, and the output is replaced whole. */
  #news = one(this, ".gd-tools [aria-live]");
  #presets = all(this, ".gd-presets [data-action=preset]");
  #mine = one(this, "[data-action=mine]");
  #usual = one(this, "[data-action=usual]");
  #output = one(this, ".gd-output");
  #progress = /** @type {HTMLProgressElement} */ (one(this, "progress"));
  /** The settings of the picture on show, which an unusable input leaves as they were. */
  #shown = settingsInUse(this.#controls);
  /** The newest settings and their plan, until they are answered.
   * @type {(Plan & {settings: Settings}) | undefined} */
  #asked;
  /** What gives the output on show with all its frames, and the timer that will ask for that.
   * It is known to be quick, so it is not worth ending a warm engine for.
   * @type {import("../lib/lab/engine.js").Request} */
  #whole = { settings: this.#shown, held: null, csv: false, patience: 1000 };
  #rest = 0;
  /** Whether Save table is waiting for the engine. */
  #saving = false;
  /** The timer of what is about to be said, which newer input makes stale. */
  #speech = 0;
  #refreshTools = setUpTools(this, (news) => {
    if (this.ariaBusy !== "true") clearTimeout(this.#speech);
    this.#news.textContent = news;
  });
  #listening = new AbortController();

  connectedCallback() {
    // Python is a large download, so it waits for a reach for the controls, not a passing pointer.
    const heavy = this.dataset.engine === "python";
    const reach = (/** @type {Event} */ { target }) => {
      const near = /** @type {Element} */ (target).closest(".gd-fields, .gd-presets *, .gd-handle");
      if (!this.matches("[data-static]") && (near || !heavy)) this.#engine.start();
      if (!near) this.#askForRest();
    };
    this.onpointerover = reach;
    // The learner has come to a frame before the engine has.
    this.addEventListener("gd-brief", () => {
      this.#complete(atOnce(this.data.name, this.#whole));
      this.#askForRest();
    });
    this.addEventListener("focusin", reach);
    this.addEventListener("focusin", () => measurePin(this.#output));
    for (const [i, preset] of this.#presets.entries()) {
      preset.onclick = () => this.#apply(this.data.presets[i]);
    }
    this.#mine.onclick = () => this.#apply(this.#kept.read().own);
    this.#usual.onclick = () => this.#apply({});
    this.#refresh(this.data.understood);
    if (this.matches("[data-static]")) return;
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    addEventListener("popstate", () => isNewLink() && this.followLink(), { signal });
    this.addEventListener("gd-frame", () => this.#keep(), { signal });
    // Not another tab's every change, since two may be open to compare two settings.
    follow((event) => {
      const isBack = /** @type {PageTransitionEvent} */ (event).persisted;
      if (isBack ? this.#kept.read().entry : !event.isTrusted) this.#resume();
    }, signal);
  }

  disconnectedCallback() {
    clearTimeout(this.#rest);
    this.#engine.stop();
    this.#listening.abort();
  }

  /** What the lab shows, or is about to. */
  get state() {
    const asked = this.#asked;
    const frames = playersIn(this.#output).map((it) => (asked && !it.data.hold ? 0 : it.frame));
    return { settings: asked?.settings ?? this.#shown, frames: asked?.frames ?? frames };
  }

  /** Save the tables of what is on show, once any work in hand is done. */
  saveTable() {
    this.#saving = true;
    if (!this.#engine.busy) this.#ask({ settings: this.#shown, held: null, csv: true });
  }

  /** Set the controls, resetting those left out. Returns whether they took up every setting.
   * @param {Settings} settings @param {Plan} plan */
  #apply(settings, plan = {}) {
    for (const control of this.#controls) {
      control.setting = settings[control.name] ?? this.#opening[control.name];
      // Such as an option that does not exist.
      if (control.setting !== settings[control.name]) control.setting = this.#opening[control.name];
    }
    const refused = changes(settings, settingsOf(this.#controls));
    this.#compute(plan);
    this.#keep();
    this.#usual.hidden = false;
    return !refused;
  }

  /** @param {string} [changed] @param {boolean} [isWork] */
  #keep(changed, isWork) {
    const entry = this.#kept.write(settingsOf(this.#controls), this.state.frames, changed, isWork);
    one(this, ".gd-presets small").hidden = !(entry && hasUnsaved());
    if (entry?.left) this.#mine.hidden = false;
  }

  /** Show the lab as it was left. One that has not changed needs no engine. */
  #resume() {
    const { entry, left } = this.#kept.read();
    const frames = Object.values(entry?.frames ?? []).filter(Number.isInteger);
    if (changes(left, settingsOf(this.#controls))) this.#apply(left, { frames });
    this.#mine.hidden = this.#usual.hidden = !entry;
  }

  /** @param {Plan} plan @param {number[] | null} held */
  #compute(plan, held = null) {
    clearTimeout(this.#speech);
    const settings = settingsInUse(this.#controls);
    this.#asked = { ...plan, settings };
    // The first frame will do, where that is the one that will be on show.
    const isAtStart = !plan.frames && playersIn(this.#output).every(({ frame }) => !frame);
    this.#ask({ settings, held, csv: false, brief: this.data.brief && isAtStart });
    one(this, "[data-action=link]").hidden = true;
    this.#news.textContent = "";
    if (!held) this.dispatchEvent(new CustomEvent("gd-drawn"));
  }

  #askForRest = () => {
    if (!this.#engine.busy && playersIn(this.#output).some(isBrief)) this.#engine.ask(this.#whole);
  };

  /** @param {import("../lib/lab/engine.js").Request} request */
  #ask(request) {
    this.ariaBusy = "true";
    this.#progress.removeAttribute("value");
    this.#engine.ask(request);
  }

  /** @param {import("../lib/lab/engine.js").Reply} reply
   * @param {import("../lib/lab/engine.js").Request} [request] Left out for news of loading. */
  #receive(reply, request) {
    if (reply.progress !== undefined) {
      this.#progress.value = reply.progress;
      return;
    }
    const newest = !this.#engine.busy;
    const plan = this.#asked;
    if (newest) this.#asked = undefined;
    if (request ? request.csv : newest) this.#saving = false;
    if (!request) {
      if (newest) this.#settle(reply.error ?? "");
    } else if (request.csv && reply.html !== undefined) {
      // The byte order mark tells Excel that this is UTF-8.
      if (reply.csv) download(`${this.data.name}.csv`, "text/csv", `\ufeff${reply.csv}`);
      if (newest) this.ariaBusy = "false";
    } else if (request === this.#whole && reply.html) {
      this.#complete(reply);
    } else if (reply.html !== undefined) {
      this.#whole = { ...this.#whole, ...request, brief: false };
      clearTimeout(this.#rest);
      this.#rest = window.setTimeout(this.#askForRest, REST);
      replaceOutput(this.#output, extras.typeset?.(reply.html) ?? reply.html);
      this.#shown = request.settings;
      this.#refresh(newest ? reply.understood : undefined);
      if (!newest) return;
      this.#confirm(reply.understood);
      for (const [i, player] of playersIn(this.#output).entries()) {
        const frame = plan?.frames?.[i] ?? plan?.frames?.[0] ?? player.frame;
        if (frame !== player.frame) player.show(frame, 0);
      }
      this.#settle(plan?.note ?? "");
      this.#speech = window.setTimeout(this.#announce, PAUSE);
    } else if (newest && plan?.linked) {
      this.#refuseLink();
    } else if (newest) {
      const cause = reply.error ?? `${this.#alert.dataset.failed}\n${reply.fault}`;
      const complain = () => {
        this.#confirm(reply.understood);
        this.#settle(cause, reply.control);
      };
      this.#speech = window.setTimeout(complain, plan?.typed ? PAUSE : 0);
    }
    if (this.#saving) this.saveTable();
  }

  /** @param {import("../lib/lab/engine.js").Reply} whole */
  #complete({ html }) {
    if (!html || !playersIn(this.#output).some(isBrief)) return;
    completeOutput(this.#output, extras.typeset?.(html) ?? html);
    this.#refresh(undefined);
  }

  /** @param {Record<string, any> | undefined} understood */
  #confirm(understood) {
    for (const control of this.#controls) control.confirm(understood?.[control.name]);
  }

  #announce = () => {
    this.#news.textContent = summaryOf(this.#output);
  };

  /** Bring everything around the output into line with it.
   * @param {Record<string, any> | undefined} understood Left out if newer input is waiting. */
  #refresh(understood) {
    this.#refreshTools();
    pin(this.#output);
    this.dispatchEvent(new CustomEvent("gd-drawn", { detail: understood }));
    if (!understood) return;
    this.data.understood = understood; // for points whose script is yet to come
    for (const control of this.#controls) control.print();
    for (const [i, preset] of this.#presets.entries()) {
      preset.ariaCurrent = `${!changes(this.#shown, this.data.presets[i])}`;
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

  /** Show what a new link says, or else what was left here, or else what an old link says. */
  followLink() {
    if (this.matches("[data-static]")) return;
    const linked = linkedLabs();
    const names = labsOnPage().map((lab) => lab.data.name);
    const first = [...linked.keys()].find((name) => names.includes(name));
    if (isNewLink() && (first ?? names[0]) === this.data.name) {
      this.scrollIntoView();
      if (!first) this.#refuseLink();
    }
    const state = linked.get(this.data.name);
    if (this.#kept.read().entry && (state === undefined || !isNewLink())) return this.#resume();
    if (state === undefined) return;
    const isWhole = state && this.#apply(state.settings, { frames: state.frames, linked: true });
    if (!isWhole) this.#refuseLink();
  }

  #refuseLink() {
    this.#apply({}, { note: this.#alert.dataset.damaged });
  }
}

define("gd-lab", Lab);

// Not on connecting: instant navigation does that first, and then runs the page's program, its
// engines, its typesetter and this script. An export, too, runs this after the page is parsed.
function followLinks() {
  for (const lab of labsOnPage()) lab.followLink();
}
if (performance.timing.domContentLoadedEventStart) setTimeout(followLinks);
else addEventListener("DOMContentLoaded", followLinks);
