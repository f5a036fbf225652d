// The line on which an engine tells the learner about itself.
import { one } from "../dom.js";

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
