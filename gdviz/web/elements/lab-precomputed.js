// The "precomputed" engine: it looks up what the build stored. gdviz/labs/engines/sharing.py
// describes the files.
import { dataPart } from "../code/part.js";
import { one } from "../lib/dom.js";
import { extras } from "../lib/lab/extras.js";
import { missingIn, newsOf } from "../lib/lab/news.js";

/** @typedef {import("../lib/lab/engine.js").Reply} Reply */

/** A file that takes longer than this to come is not waited for. */
const PATIENCE = 1000;
/** Half-typed text is left alone for this long. */
const TYPING = 2000;

/** @type {Map<string, any>} */
const decoded = new Map();

/** @param {string} name */
async function file(name) {
  if (!decoded.has(name)) decoded.set(name, await dataPart(name));
  return decoded.get(name);
}

/** @param {number} number @param {{parts: string[], firsts: number[]}} stored
 * @returns {Promise<Reply>} */
async function state(number, { parts, firsts }) {
  const reply = (await file(parts[firsts.findLastIndex((first) => first <= number)]))[number];
  if (!reply.html) return reply;
  /** @param {string | number[]} piece */
  const text = async (piece) =>
    typeof piece === "string" ? piece : (await file(parts[firsts.length + piece[0]]))[piece[1]];
  return { ...reply, html: (await Promise.all(reply.html.map(text))).join("") };
}

/** Put the setting that was used in place of the one that was asked for.
 * @param {HTMLInputElement} field @param {string} asked @param {string} used */
function snap(field, asked, used) {
  const take = () => {
    if (field.value === asked) field.value = used;
  };
  if (field.type !== "text" || !field.matches(":focus")) return take();
  field.onchange = take;
  setTimeout(take, TYPING);
}

extras.precomputed = (lab, data, reply) => {
  const { tell } = newsOf(lab);
  const find = window.gdProgram()[`lab ${data.name}`];

  /** @param {import("../lib/lab/engine.js").Request} request */
  async function answer({ settings }) {
    const { number, snapped, ...refusal } = find(settings);
    if (number === undefined) return refusal;
    const notes = [];
    for (const [name, [used, note]] of Object.entries(snapped)) {
      const field = /** @type {HTMLInputElement} */ (one(lab, `[name="${name}"]`));
      // A thumb stands only where there is a state, so moving it needs no word.
      if (!field.previousElementSibling?.matches(":focus, :active")) notes.push(note);
      snap(field, settings[name], used);
      settings[name] = used; // so that a link has what is shown
    }
    tell(notes.join(" "));
    return state(number, data).catch(() => ({ error: missingIn(lab) }));
  }

  return { patience: PATIENCE, ask: (request) => answer(request).then(reply), end() {} };
};
