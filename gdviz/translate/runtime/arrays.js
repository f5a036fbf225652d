// How an array is stored and viewed, and made from lists.
import { stop, wrongValue } from "./errors.js";
import {
  cast,
  FLOAT,
  floatValue,
  isBig,
  isFloat,
  NUMPY,
  NumPyScalar,
  real,
  scalar,
  typeOf,
} from "./numbers.js";
import { any } from "./sequences.js";

export class NdArray {
  /** @param {Data} store shared with the array's views
   * @param {number} type
   * @param {number} rows
   * @param {number} cols -1 for a vector */
  constructor(store, type, rows = store.length, cols = -1) {
    this.store = store;
    this.type = type;
    // One whole number that came as a float would make V8 box that field in every array.
    this.rows = rows | 0;
    this.cols = cols | 0;
    // Entry (i, j) is at `offset + i * down + j * across`.
    this.offset = 0;
    this.down = Math.abs(this.cols);
    this.across = 1;
    this.isView = false;
    this.isLocked = false;
  }

  /** The entries row by row, to be read and not changed. */
  get data() {
    return this.isView ? copied(this) : this.store;
  }
}

/** An array of no dimensions. It computes as a scalar does, but can be changed in place. */
export class Dimensionless extends NumPyScalar {
  isArray = true;
}

/** @type {Fn} */
export const isArray = (x) => x instanceof NdArray || (x instanceof NumPyScalar && "isArray" in x);

/** Whether an operator on these two gives an array.
 * @type {(a: any, b: any) => boolean} */
export const hasArray = (a, b) =>
  a instanceof NdArray ||
  b instanceof NdArray ||
  (Array.isArray(a) ? b : Array.isArray(b) && a) instanceof NumPyScalar;

/** Once V8 has seen a long `new Array`, it makes all of them slowly. */
export const SHORT = 8000;

/** Room for entries, which the caller must write in order.
 * An Array that holds a fraction keeps raw floats, as a Float64Array does, and is several times
 * quicker to get. But from a megabyte up, it is collected too late for a phone's memory.
 * @type {(size: number) => Data} */
export const allocate = (size) => {
  if (size > 2 ** 17) return new Float64Array(size);
  const out = size && size < SHORT ? new Array(size) : [];
  out[0] = 0.5;
  if (out.length !== size) out.length = size;
  return out;
};

/** @type {(size: number) => Data} */
export const zeros = (size) => {
  const out = allocate(size);
  for (let i = 0; i < size; i++) out[i] = 0;
  return out;
};

// To broadcasting, a vector is a single row, and a single row or column repeats by a stride of 0.

/** @type {(a: NdArray) => number} */
export const heightOf = (a) => (a.cols < 0 ? 1 : a.rows);

/** @type {(a: NdArray) => number} */
export const widthOf = (a) => (a.cols < 0 ? a.rows : a.cols);

/** @type {(a: NdArray) => number} */
export const toNextRow = (a) => (heightOf(a) > 1 ? a.down : 0);

/** @type {(a: NdArray) => number} */
export const toNextColumn = (a) => (widthOf(a) < 2 ? 0 : a.cols < 0 ? a.down : a.across);

/** Write the entries of `a` into `out`, row by row, from the place `k`.
 * @type {(a: NdArray, out: Data, k: number) => Data} */
export const poured = (a, out, k) => {
  const { store } = a;
  const width = widthOf(a);
  const across = toNextColumn(a);
  const end = k + heightOf(a) * width;
  // One loop, in the order of memory: V8 keeps throwing away what it compiles for nested ones.
  for (let { offset } = a, j = 0; k < end; k++) {
    out[k] = store[offset + j * across];
    if (++j === width) {
      j = 0;
      offset += a.down;
    }
  }
  return out;
};

/** @type {(a: NdArray) => number} */
export const sizeOf = (a) => a.rows * Math.abs(a.cols);

/** @type {(a: NdArray) => Data} */
export const copied = (a) => poured(a, allocate(sizeOf(a)), 0);

/** A part of `a` that shares its entries.
 * @type {(a: NdArray, offset: number, ...lengthsAndStrides: number[]) => NdArray} */
export const view = (a, offset, rows, down, cols = -1, across = 0) => {
  const part = new NdArray(a.store, a.type, rows, cols);
  part.offset = offset | 0;
  part.down = down | 0;
  part.across = across | 0;
  part.isView = true;
  part.isLocked = a.isLocked;
  return part;
};

/** Make writing to an array stop the program: it is read-only, or shares in ways not followed here.
 * @type {Fn} */
export const locked = (a) => Object.assign(a, { isLocked: true });

/** An array of fresh values, which are brought into the type where they stand.
 * @type {(out: Data, type: number, rows?: number, cols?: number) => NdArray} */
export const typed = (out, type, rows, cols) => {
  if (!isFloat(type)) for (let i = 0; i < out.length; i++) out[i] = cast(out[i], type);
  return new NdArray(out, type | NUMPY, rows, cols);
};

/** @type {(size: number, entry: (i: number) => number) => Data} */
export const tabulate = (size, entry) => {
  const out = allocate(size);
  for (let i = 0; i < size; i++) out[i] = entry(i);
  return out;
};

/** An array of these numbers.
 * @type {Fn} */
export const literal = (values, type, rows, cols) =>
  new NdArray(
    tabulate(values.length, (i) => +values[i]),
    type,
    rows,
    cols,
  );

/** @type {() => never} */
export const tooDeep = () => stop("arrays of three dimensions");

/** Any array-like value as an array; a number becomes a vector of one.
 * `asFloats` says that floats are wanted, which NumPy will make of more than numbers.
 * @type {(x: any, asFloats?: boolean) => NdArray} */
export const array = (x, asFloats) => {
  if (x instanceof NdArray) return x;
  if (!Array.isArray(x)) return array([x], asFloats);
  const out = allocate(x.length);
  let type = asFloats || !x.length ? FLOAT : 0;
  for (let i = 0; i < out.length; i++) {
    const item = x[i];
    const own = typeOf(item);
    if (own >= 0 && !isBig(item)) {
      type |= own;
      out[i] = real(item);
    } else if (isMany(item)) return stacked(x, asFloats);
    else out[i] = asFloats ? floatValue(item ?? NaN) : stop();
  }
  return new NdArray(out, type | NUMPY);
};

/** @type {(x: any) => boolean} */
export const isMany = (x) => x instanceof NdArray || Array.isArray(x);

/** @type {(rows: any[], asFloats?: boolean) => NdArray} */
export const stacked = (rows, asFloats) => {
  const cols = rows[0]?.rows ?? rows[0]?.length;
  const out = allocate(rows.length * cols || 0);
  let type = 0;
  rows.forEach((given, i) => {
    const row = isMany(given) ? array(given, asFloats) : wrongValue();
    if (row.cols >= 0) tooDeep();
    if (row.rows !== cols) wrongValue();
    poured(row, out, i * cols);
    type |= row.type;
  });
  return new NdArray(out, type, rows.length, cols);
};

/** Python's own numbers, in lists.
 * @type {Fn} */
export const toList = (a) => {
  const type = a.type & FLOAT;
  if (!(a instanceof NdArray)) return scalar(a.value, type);
  const { store, rows, cols, offset, down, across } = a;
  const items = new Array(rows);
  for (let i = 0; i < rows; i++) {
    const start = offset + i * down;
    items[i] = cols < 0 ? scalar(store[start], type) : toList(view(a, start, cols, across));
  }
  return items;
};
