// The line on which an engine tells the learner about itself.
import { one } from "../dom.js";

/** What a lab says when a part cannot be loaded. @param {Element} lab */
export const missingIn = (lab) => `${one(lab, "[data-missing]").dataset.missing}`;

/** @param {Element} lab */
export function newsOf(lab) {
  const line = one(lab, ":scope > .gd-news");
  /** @type {Record<string, string>} */
  const words = JSON.parse(line.dataset.words ?? "");
  /** @param {string} text */
  const tell = (text) => {
    if (line.textContent !== text) line.textContent = text;
  };
  return { words, tell };
}
