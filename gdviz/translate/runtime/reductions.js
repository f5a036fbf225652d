// NumPy's functions that summarise, multiply out or reorder arrays.
import {
  allocate,
  array,
  heightOf,
  isArray,
  isMany,
  literal,
  NdArray,
  tabulate,
  toNextColumn,
  typed,
  view,
  widthOf,
  zeros,
} from "./arrays.js";
import { toMask, unchanged } from "./broadcasting.js";
import { stop, wrongType, wrongValue } from "./errors.js";
import { FLOATS, INT, INTS, isFloat, scalar, small, whole } from "./numbers.js";
import { axisOf, transposed } from "./numpy.js";
import { np_abs } from "./operators.js";
import { any } from "./sequences.js";

/** A summary of all entries, or of each column (axis 0) or row (axis 1).
 * @type {(fn: (data: Data, type: number) => any, promote: (type: number) => number) => Fn} */
export const reduction =
  (fn, promote) =>
  (x, axis = null) => {
    const a = array(x);
    const type = promote(a.type);
    const along = axis === null ? 0 : axisOf(a, axis);
    if (axis === null || a.cols < 0) return scalar(+fn(a.data, type), type);
    const { offset, rows, down, cols, across } = along ? a : transposed(a);
    const results = tabulate(rows, (i) => +fn(view(a, offset + i * down, cols, across).data, type));
    return typed(results, type);
  };

/** Added in NumPy's order, in halves and then in eight lanes, which keeps the error small.
 * @type {(data: Data, start?: number, end?: number) => number} */
export const total = (data, start = 0, end = data.length) => {
  const middle = start + (((end - start) >> 1) & -8);
  if (end - start > 128) return total(data, start, middle) + total(data, middle, end);
  const rest = end - ((end - start) % 8);
  let sum = rest > start ? lanes(data, start, rest, 8) : 0;
  for (let i = rest; i < end; i++) sum += data[i];
  return sum;
};

/** @type {(data: Data, start: number, end: number, count: number) => number} */
export const lanes = (data, start, end, count) => {
  const half = count >> 1;
  if (half) return lanes(data, start, end, half) + lanes(data, start + half, end, half);
  let sum = 0;
  for (let i = start; i < end; i += 8) sum += data[i];
  return sum;
};

/** The place of the first NaN, or else of the first greatest (1) or least (-1) entry.
 * @type {(data: Data, direction: number) => number} */
export const peak = (data, direction) => {
  if (!data.length) wrongValue();
  let best = 0;
  for (let i = 0, record = -Infinity; i < data.length; i++) {
    const score = direction * data[i];
    if (score <= record) continue;
    if (Number.isNaN(score)) return i;
    best = i;
    record = score;
  }
  return best;
};

export const np_sum = reduction(
  (data, type) => {
    // Whole numbers could lose digits on the way to a small total.
    if (!isFloat(type)) small(total(np_abs(new NdArray(data, FLOATS)).store));
    return total(data);
  },
  (type) => type | INT,
);
export const np_argmin = reduction(
  (data) => peak(data, -1),
  () => INTS,
);
export const np_argmax = reduction(
  (data) => peak(data, 1),
  () => INTS,
);
export const np_min = reduction((data) => data[peak(data, -1)], unchanged);
export const np_max = reduction((data) => data[peak(data, 1)], unchanged);
export const np_any = reduction((data) => data.some((x) => x !== 0), toMask);
export const np_all = reduction((data) => !data.includes(0), toMask);

/** Row `i` of `a` times column `j` of `b`. On its own, it is compiled early and stays so.
 * @type {(a: NdArray, i: number, b: NdArray, j: number) => number} */
export const rowByColumn = (a, i, b, j) => {
  const { store: x } = a;
  const { store: y, down } = b;
  const across = toNextColumn(a);
  let row = a.offset + i * a.down;
  let column = b.offset + j * b.across;
  let sum = 0;
  for (let k = b.rows; k--; row += across, column += down) sum += x[row] * y[column];
  return sum;
};

/** Add term `k` to each entry in column `j` of the product `out`.
 * @type {(out: Data, a: NdArray, k: number, b: NdArray, j: number) => void} */
export const addTerms = (out, a, k, b, j) => {
  const { store, offset, down, across } = a;
  const width = Math.abs(b.cols);
  const factor = b.store[b.offset + k * b.down + j * b.across];
  for (let i = offset + k * across; j < out.length; j += width, i += down)
    out[j] += store[i] * factor;
};

/** @type {(a: NdArray, b: NdArray) => any} */
export const multipliedOut = (a, b) => {
  if (widthOf(a) !== b.rows) wrongValue();
  const height = heightOf(a);
  const width = Math.abs(b.cols);
  // A long inner loop is the quick one, and either order adds up each entry alike.
  const isTall = height > 4 * b.rows;
  const out = (isTall ? zeros : allocate)(height * width);
  if (isTall)
    for (let j = 0; j < width; j++) for (let k = 0; k < b.rows; k++) addTerms(out, a, k, b, j);
  else
    for (let i = 0; i < height; i++)
      for (let j = 0; j < width; j++) out[i * width + j] = rowByColumn(a, i, b, j);
  const type = a.type | b.type;
  if (a.cols >= 0) return typed(out, type, height, b.cols);
  return b.cols < 0 ? scalar(out[0], type) : typed(out, type);
};

/** @type {Fn} */
export const matmul = (left, right) => {
  if (!isArray(left) && !isArray(right)) wrongType();
  if (!isMany(left) || !isMany(right)) stop();
  const a = array(left);
  const b = array(right);
  // This stops where whole numbers could lose digits on the way to a small total.
  if ((a.type | b.type) === INTS) multipliedOut(np_abs(a), np_abs(b));
  return multipliedOut(a, b);
};

/** @type {(x: any) => NdArray} */
export const vector = (x) => (isMany(x) && array(x).cols < 0 ? array(x) : stop());

/** @type {Fn} */
export const np_sort = (x) => {
  const { data, type } = vector(x);
  return literal(new Float64Array(data).sort(), type);
};

/** NaN comes last. Unless it is asked to be stable, NumPy leaves ties in any order.
 * @type {Fn} */
export const np_argsort = (x, kind) => {
  if (kind !== "stable") stop();
  const { data } = vector(x);
  /** @type {(i: number, j: number) => number} */
  const before = (i, j) => data[i] - data[j] || +Number.isNaN(data[i]) - +Number.isNaN(data[j]);
  return literal([...data.keys()].sort(before), INTS);
};

/** @type {Fn} */
export const np_cumsum = (x) => {
  const { data, type } = array(x);
  const sums = data.slice();
  for (let i = 1; i < sums.length; i++) sums[i] += sums[i - 1];
  return typed(sums, type | INT);
};

/** @type {Fn} */
export const np_bincount = (x, weights = null, minlength = 0) => {
  const { data: bins, type } = vector(x);
  const shares = weights && vector(weights).data;
  if (isFloat(type) || (shares && !bins.length)) stop();
  if (shares && shares.length !== bins.length) wrongValue();
  let size = whole(minlength);
  for (let i = 0; i < bins.length; i++) {
    if (bins[i] < 0) wrongValue();
    if (bins[i] >= size) size = bins[i] + 1;
  }
  const counts = zeros(size);
  for (let i = 0; i < bins.length; i++) counts[bins[i] | 0] += shares ? shares[i] : 1;
  return new NdArray(counts, shares ? FLOATS : INTS);
};
