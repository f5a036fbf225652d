// Values as hand-written JavaScript sees them. Records cross untouched.
import { copied, NdArray, SHORT, toList } from "./arrays.js";
import { defined } from "./errors.js";
import { install } from "./functions.js";
import { Box, INT, NUMPY } from "./numbers.js";

/** Apply `convert` to what goes into a function and `restore` to what comes out.
 * @type {Fn} */
export const crossing =
  (fn, convert, restore) =>
  (/** @type {any[]} */ ...args) => {
    install();
    return restore(fn(...args.map(convert)));
  };

/** Whether a copy of its store is already an Array of the numbers that are wanted.
 * @type {(a: NdArray) => boolean} */
export const isShortList = (a) => a.cols < 0 && a.rows < SHORT && a.type > NUMPY;

/** @type {Fn} */
export const toJs = (value) => {
  if (typeof value === "number" || typeof value === "string") return value;
  if (value instanceof Box) return value.type & INT ? value.value : !!value.value;
  if (value instanceof NdArray) return isShortList(value) ? copied(value) : toJs(toList(value));
  if (value instanceof Function) return crossing(value, fromJs, toJs);
  if (value instanceof Map) return Object.fromEntries([...value].map(toJs));
  return Array.isArray(value) ? value.map(toJs) : defined(value);
};

/** As in JSON, a whole number is an `int`.
 * @type {Fn} */
export const fromJs = (value) => {
  if (typeof value === "number") return value + 0;
  if (Array.isArray(value)) return value.map(fromJs);
  const isPlain = value && Object.getPrototypeOf(value) === Object.prototype;
  return isPlain ? new Map(Object.entries(value).map(fromJs)) : (value ?? null);
};

/** A root as the page calls it. `open` restores the data, and then finds the root among them.
 * @type {Fn} */
export const entrance = (open) => toJs((/** @type {any[]} */ ...args) => open()(...args));

/** @type {Fn} */
export const native = (fn) => crossing(fn, toJs, fromJs);
