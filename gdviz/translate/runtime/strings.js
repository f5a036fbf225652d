import { stop, wrongType, wrongValue } from "./errors.js";
import { method } from "./functions.js";
import { whole } from "./numbers.js";
import { any, items } from "./sequences.js";

/** The last text looked into, since a parser indexes the same one again and again.
 * @type {{text: string, points: string | string[]}} */
export const recent = { text: "", points: "" };

/** Text in a form whose indices are code points.
 * @type {(text: string) => string | string[]} */
export const points = (text) => {
  if (text !== recent.text) {
    recent.text = text;
    recent.points = /[\ud800-\udbff]/.test(text) ? [...text] : text;
  }
  return recent.points;
};

/** @type {(x: any) => string} */
export const text = (x) => (typeof x === "string" ? x : wrongType());

/** @type {Fn} */
export const concat = (...parts) => parts.reduce((whole, part) => whole + text(part), "");

/** @type {Fn} */
export const ord = (x) => (points(text(x)).length === 1 ? x.codePointAt(0) : wrongType());

/** @type {Fn} */
export const chr = (code) => String.fromCodePoint(whole(code));

/** Python's white space, which is not JavaScript's. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are white space to Python
export const SPACE = /[\t-\r\x1c-\x1f\x85\p{Z}]+/u;

/** @type {(x: string, letters?: string | null, left?: boolean, right?: boolean) => string} */
export const strip = (x, letters = null, left = true, right = true) => {
  const all = points(x);
  /** @type {(letter: string) => boolean} */
  const goes = (letter) => (letters === null ? SPACE.test(letter) : letters.includes(letter));
  let start = 0;
  let end = all.length;
  while (left && start < end && goes(all[start])) start++;
  while (right && start < end && goes(all[end - 1])) end--;
  return rejoin(all.slice(start, end));
};

/** @type {(part: string | string[]) => string} */
export const rejoin = (part) => (typeof part === "string" ? part : part.join(""));

/** @type {Fn} */
export const find = (x, part, from = 0) => {
  const start = whole(from ?? 0);
  const all = points(x);
  if (start > all.length) return -1;
  const found = x.indexOf(text(part), rejoin(all.slice(0, start)).length);
  return found < 0 || all === x ? found : [...x.slice(0, found)].length;
};

/** The pieces between occurrences of `part`; the empty text occurs around every character.
 * @type {(x: string, part: string) => string[]} */
export const pieces = (x, part) => (text(part) ? x.split(part) : ["", ...x, ""]);

export const split$ = method(
  "split$",
  [String],
  (x, separator = null, limit = -1) => {
    const most = whole(limit);
    if (separator === null) return most < 0 ? x.split(SPACE).filter(Boolean) : stop();
    const parts = separator ? pieces(x, separator) : wrongValue();
    if (most >= 0 && parts.length > most) parts.push(parts.splice(most).join(separator));
    return parts;
  },
  "sep= maxsplit=",
);

export const replace$ = method("replace$", [String], (x, old, fresh, limit = -1) => {
  const most = whole(limit);
  if (!x.includes(text(old))) return x;
  const parts = pieces(x, old);
  if (most >= 0 && parts.length > most) parts.push(parts.splice(most).join(old));
  return parts.join(text(fresh));
});

export const join$ = method("join$", [String], (x, parts) => {
  const all = items(parts);
  // Adding makes a rope, so a page's HTML is not copied once for each level of its nesting.
  let joined = all.length ? text(all[0]) : "";
  for (let i = 1; i < all.length; i++) joined += x + text(all[i]);
  return joined;
});
export const find$ = method("find$", [String], find);
export const strip$ = method("strip$", [String], (x, letters) => strip(x, letters));
export const lstrip$ = method("lstrip$", [String], (x, letters) => strip(x, letters, true, false));
export const rstrip$ = method("rstrip$", [String], (x, letters) => strip(x, letters, false));
export const lower$ = method("lower$", [String], (x) => x.toLowerCase());
export const upper$ = method("upper$", [String], (x) => x.toUpperCase());
export const isalpha$ = method("isalpha$", [String], (x) => /^\p{L}+$/u.test(x));
export const isspace$ = method("isspace$", [String], (x) => !!x && !strip(x));

export const isdigit$ = method("isdigit$", [String], (x) =>
  /^[\p{Nd}²³¹፩-፱᧚⁰⁴-⁹₀-₉①-⑨⑴-⑼⒈-⒐⓪⓵-⓽⓿❶-❾➀-➈➊-➒\u{10a40}-\u{10a43}𐹠-𐹨𑁒-𑁚🄀-🄊]+$/u.test(x),
);

export const startswith$ = method("startswith$", [String], (x, options, from = 0) => {
  const start = whole(from ?? 0);
  const rest = start ? rejoin(points(x).slice(start)) : x;
  return start <= points(x).length && [options].flat().some((part) => rest.startsWith(text(part)));
});

export const endswith$ = method("endswith$", [String], (x, options) =>
  [options].flat().some((part) => x.endsWith(text(part))),
);
