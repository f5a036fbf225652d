// Truth, equality and order. `lt` and its kin give a condition; `less` and its kin may give a mask.
import { array, hasArray, isArray, NdArray } from "./arrays.js";
import { broadcast, toMask } from "./broadcasting.js";
import { key } from "./containers.js";
import { stop, wrongType, wrongValue } from "./errors.js";
import { Box, FLOATS, isNumber, NUMPY, numbers, raw, real, scalar, typeOf } from "./numbers.js";
import { any, DictView, each, isList, isTuple } from "./sequences.js";
import { ord, text } from "./strings.js";

/** @type {(x: any) => boolean} */
export const truth = (x) => x === true || (x !== false && hasSubstance(x));

/** @type {(x: any) => boolean} */
export const hasSubstance = (x) => {
  if (typeof x === "number") return x !== 0;
  if (x === null) return false;
  if (x instanceof Box) return x.value !== 0;
  if (typeof x === "string" || Array.isArray(x)) return x.length > 0;
  if (x instanceof Map) return x.size > 0;
  if (!(x instanceof NdArray)) return !x.__len__ || truth(x.__len__());
  if (x.data.length !== 1) wrongValue();
  return x.data[0] !== 0;
};

/** @type {Fn} */
export const bool = (x = false) => truth(x);

/** `a or b` is `ifTrue(a) ?? b`.
 * @type {Fn} */
export const ifTrue = (x) => (truth(x) ? x : null);

/** `is`. Python's answer for equal numbers or texts depends on how they were made.
 * @type {Fn} */
export const identical = (a, b) =>
  a !== !!a && (isNumber(a) || typeof a === "string") && Object.is(raw(a), raw(b))
    ? stop()
    : a === b;

/** Equality inside a container, where identity comes first.
 * @type {Fn} */
export const same = (a, b) => a === b || eq(a, b);

/** A comparison: `test` for numbers and arrays, and `otherwise` for the rest.
 * @type {(test: Fn, otherwise: Fn) => Fn} */
export const comparison = (test, otherwise) => {
  // One loop serves every test, and calling the test in it would take most of its time.
  const [below, above, level, apart] = [-1, 1, 0, NaN].map((x) => +test(x, 0));
  /** @type {import("./broadcasting.js").Loop} */
  const loop = (out, k, end, x, i, s, y, j, t) => {
    for (; k < end; i += s, j += t) {
      const a = x[i];
      const b = y[j];
      out[k++] = a < b ? below : a > b ? above : a === b ? level : apart;
    }
  };
  return (a, b) => {
    if (numbers(a, b)) return !!(a < b ? below : a > b ? above : a === b ? level : apart);
    const type = typeOf(a) | typeOf(b);
    const value = type === FLOATS ? real : raw;
    if (type >= 0) return scalar(+test(value(a), value(b)), type & NUMPY);
    return hasArray(a, b) ? broadcast(a, b, loop, toMask) : otherwise(a, b);
  };
};

/** @type {Fn} */
export const alike = (a, b) => {
  if (a instanceof DictView || b instanceof DictView) stop();
  if (!a || !b || a.constructor !== b.constructor || a.$mark !== b.$mark) return a === b;
  if (a instanceof Map) {
    const matches = (/** @type {any[]} */ [k, x]) => b.has(key(b, k)) && same(x, b.get(key(b, k)));
    return a.size === b.size && [...a].every(matches);
  }
  if (!Array.isArray(a) && !a.constructor.$dataclass) return a === b;
  return a.length === b.length && Object.keys(a).every((name) => same(a[name], b[name]));
};

// Unlike `===`, the orderings take a BigInt or a truth value as a number.
export const equal = comparison((x, y) => x <= y && x >= y, alike);
export const unequal = comparison(
  (x, y) => !(x <= y && x >= y),
  (a, b) => !alike(a, b),
);

/** Negative, zero or positive; NaN where a NaN leaves the two unordered.
 * @type {(a: any, b: any) => number} */
export const order = (a, b) => {
  if (isNumber(a) && isNumber(b))
    return raw(a) < raw(b) ? -1 : raw(a) > raw(b) ? 1 : raw(a) >= raw(b) ? 0 : NaN;
  if (hasArray(a, b)) stop();
  if (texts(a, b)) return order([...a].map(ord), [...b].map(ord));
  if (isTuple(a) ? !isTuple(b) : !isList(a) || !isList(b)) wrongType();
  for (let i = 0; i < a.length && i < b.length; i++)
    if (!same(a[i], b[i])) return order(a[i], b[i]);
  return a.length - b.length;
};

/** @type {(test: Fn) => Fn} */
export const ordering = (test) => comparison(test, (a, b) => test(order(a, b), 0));

export const less = ordering((x, y) => x < y);
export const lessEqual = ordering((x, y) => x <= y);
export const greater = ordering((x, y) => x > y);
export const greaterEqual = ordering((x, y) => x >= y);

/** @type {Fn} */
export const texts = (a, b) => typeof a === "string" && typeof b === "string";

// Each starts with plain numbers, which is little enough for V8 to write out where it is called.

/** @type {Fn} */
export const eq = (a, b) => (numbers(a, b) || texts(a, b) ? a === b : holds(equal, a, b));

/** @type {Fn} */
export const ne = (a, b) => (numbers(a, b) || texts(a, b) ? a !== b : holds(unequal, a, b));

/** @type {Fn} */
export const lt = (a, b) => (numbers(a, b) ? a < b : holds(less, a, b));

/** @type {Fn} */
export const le = (a, b) => (numbers(a, b) ? a <= b : holds(lessEqual, a, b));

/** @type {Fn} */
export const gt = (a, b) => (numbers(a, b) ? a > b : holds(greater, a, b));

/** @type {Fn} */
export const ge = (a, b) => (numbers(a, b) ? a >= b : holds(greaterEqual, a, b));

/** A comparison as a condition, which needs none of NumPy's truth values.
 * @type {(compare: Fn, a: any, b: any) => boolean} */
export const holds = (compare, a, b) =>
  numbers(raw(a), raw(b)) ? compare(raw(a), raw(b)) : truth(compare(a, b));

/** Whether a search has found `item`. Python would find a NaN only if it were the very same one.
 * @type {Fn} */
export const isFound = (other, item) =>
  Number.isNaN(other) && Number.isNaN(item) ? stop() : same(other, item);

/** @type {Fn} */
export const isIn = (item, container) => {
  if (typeof container === "string") return container.includes(text(item));
  if (container instanceof Map) return container.has(key(container, item));
  if (isArray(container)) return equal(array(container), item).store.includes(1);
  for (const other of each(container)) if (isFound(other, item)) return true;
  return false;
};
