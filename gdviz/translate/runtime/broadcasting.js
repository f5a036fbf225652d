// Computing entry by entry, on one array or on two whose shapes broadcast.
import {
  allocate,
  array,
  heightOf,
  NdArray,
  toNextColumn,
  toNextRow,
  typed,
  view,
  widthOf,
} from "./arrays.js";
import { stop, wrongValue } from "./errors.js";
import { FLOAT, isBig, isFloat, isNumber, NUMPY, real, scalar, small, typeOf } from "./numbers.js";

/** The length that two lengths broadcast to.
 * @type {(m: number, n: number) => number} */
export const agreed = (m, n) => (m === 1 ? n : n === 1 || m === n ? m : wrongValue());

/** A view of `a`, repeated to fill a shape that it broadcasts to.
 * @type {(a: NdArray, rows: number, cols: number) => NdArray} */
export const stretched = (a, rows, cols) =>
  view(a, a.offset, rows, cols < 0 ? toNextColumn(a) : toNextRow(a), cols, toNextColumn(a));

/** From the type of the operands to that of the result.
 * @typedef {(type: number) => number} Promotion */

/** Apply a function to each entry. Where it is cheap, a `loop` of its own is several times faster.
 * `spare` is 1 if nothing else holds the array, so that the result can take its place.
 * @type {(fn: (x: number) => any, promote?: Promotion, loop?: (out: Data, x: Data) => void) => Fn} */
export const elementwise =
  (fn, promote = toFloats, loop = undefined) =>
  (x, spare) => {
    if (isNumber(x) && !isBig(x)) return scalar(+fn(real(x)), promote(typeOf(x) | NUMPY) | NUMPY);
    const { data, type, rows, cols } = array(x);
    const out = spare === 1 ? data : allocate(data.length);
    if (loop) loop(out, data);
    else for (let i = 0; i < out.length; i++) out[i] = +fn(data[i]);
    return typed(out, promote(type), rows, cols);
  };

/** Given only truth values, NumPy computes in 8 or 16 bits.
 * @type {Promotion} */
export const beyondMasks = (type) => (type === NUMPY ? stop() : type);

/** @type {Promotion} */
export const toFloats = (type) => beyondMasks(type) | FLOAT;

/** @type {Promotion} */
export const toMask = (type) => type & NUMPY;

/** @type {Promotion} */
export const unchanged = (type) => type;

/** A loop that fills `out` from `k` to `end`. It reads `x` from `i` in strides of `s`, and `y` alike.
 * @typedef {(out: Data, k: number, end: number, x: Data, i: number, s: number, y: Data, j: number, t: number, type: number) => void} Loop */

/** @type {(fn: Fn) => Loop} */
export const loopOf = (fn) => (out, k, end, x, i, s, y, j, t, type) => {
  for (; k < end; i += s, j += t) out[k++] = +fn(x[i], y[j], type);
};

/** Holds a number that meets an array, so that no array is made for it. */
export const LONE = new NdArray(allocate(1), 0);

/** @type {(x: any, other: any) => NdArray} */
export const operand = (x, other) => {
  const type = typeOf(x);
  if (type < 0) return array(x);
  LONE.type = type;
  LONE.store[0] = isBig(x) && !isFloat(other.type) ? small(x) : real(x);
  return LONE;
};

/** Run a loop over two operands, broadcast together. At most one may be a single number.
 * `spare` is 1 or 2 if nothing else holds that operand, so that the result can take its place.
 * @type {(a: any, b: any, loop: Loop, promote: Promotion, spare?: number) => NdArray} */
export const broadcast = (a, b, loop, promote, spare) => {
  const left = a instanceof NdArray ? a : operand(a, b);
  const right = b instanceof NdArray ? b : operand(b, a);
  const type = promote(left.type | right.type);
  const height = agreed(heightOf(left), heightOf(right));
  const width = agreed(widthOf(left), widthOf(right));
  const size = height * width;
  const old = (spare === 1 ? left : right).store;
  const out = spare && size > 1 && old.length === size ? old : allocate(size);
  const down = toNextRow(left);
  const below = toNextRow(right);
  const s = width > 1 ? toNextColumn(left) : down;
  const t = width > 1 ? toNextColumn(right) : below;
  // Where each row follows evenly from the last, one run does for them all.
  const run = down === s * width && below === t * width ? size : width;
  for (let k = 0, i = left.offset, j = right.offset; k < size; k += run, i += down, j += below)
    loop(out, k, k + run, left.store, i, s, right.store, j, t, type);
  return left.cols < 0 && right.cols < 0 ? typed(out, type) : typed(out, type, height, width);
};
