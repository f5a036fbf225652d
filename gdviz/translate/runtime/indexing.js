// Reading and writing parts of arrays.
import {
  allocate,
  array,
  commonShape,
  isMany,
  NdArray,
  stretch,
  tabulate,
  tooDeep,
  view,
} from "./arrays.js";
import { at, position, put, Slice } from "./containers.js";
import { fail, IndexError, stop, wrongValue } from "./errors.js";
import { cast, FLOATS, INT, isFloat, isNumber, NUMPY, real, scalar, typeOf } from "./numbers.js";
import { sumOf } from "./operators.js";
import { total } from "./reductions.js";
import { any, fixed, isTuple } from "./sequences.js";

/** Where one index points along an axis. To NumPy, a truth value is not a number here.
 * @type {(index: any, length: number) => number} */
export const place = (index, length) => {
  if (!(typeOf(index) & INT)) stop();
  return isFloat(typeOf(index)) ? fail(IndexError) : position(index, length);
};

/** What numbers, slices and None pick: a view, or the place in the store of a single entry.
 * @type {(a: NdArray, indices: any[]) => any} */
export const select = (a, indices) => {
  const axes = a.cols < 0 ? [a.rows, a.down] : [a.rows, a.down, a.cols, a.across];
  const kept = [];
  let { offset } = a;
  let used = 0;
  for (const index of indices)
    if (index === null) kept.push(1, 0);
    else if (index !== undefined) {
      const length = axes[used++] ?? fail(IndexError);
      const stride = axes[used++];
      if (index instanceof Slice) {
        const [start, count, step] = index.within(length);
        offset += start * stride;
        kept.push(count, step * stride);
      } else offset += place(index, length) * stride;
    }
  while (used < axes.length) kept.push(axes[used++]);
  return kept[4] >= 0 ? tooDeep() : kept.length ? view(a, offset, ...kept) : offset;
};

/** How far into the store each place is that one index picks along an axis.
 * @type {(index: any, length: number, stride: number) => NdArray} */
export const distances = (index, length, stride) => {
  if (index instanceof Slice) {
    const [start, count, step] = index.within(length);
    const all = tabulate(count, (i) => (start + i * step) * stride);
    return new NdArray(all, FLOATS);
  }
  const { data, type, rows, cols } = array(isMany(index) ? index : place(index, length));
  const isMask = type === NUMPY;
  if (isMask ? data.length !== length : isFloat(type) && index.length !== 0) fail(IndexError);
  const found = allocate(isMask ? total(data) : data.length);
  for (let i = 0, count = 0; i < data.length; i++)
    if (!isMask || data[i]) found[count++] = (isMask ? i : position(data[i], length)) * stride;
  return isMask ? new NdArray(found, FLOATS) : new NdArray(found, FLOATS, rows, cols);
};

/** The same for indices of which one is an array, in the shape of the result.
 * @type {(a: NdArray, first: any, second: any) => NdArray} */
export const picked = (a, first, second) => {
  const { rows, cols, down, across } = a;
  if (first === null || second === null) stop();
  const [index, other] = [first, second].map((x) => (isMany(x) && x.length !== 0 ? array(x) : x));
  if (index.cols >= 0 && index.type === NUMPY) {
    if (index.rows !== rows || index.cols !== cols || other !== undefined) fail(IndexError);
    const flat = distances(index, rows * cols, 1).store;
    const spread = flat.map((i) => Math.floor(i / cols) * down + (i % cols) * across);
    return new NdArray(spread, FLOATS);
  }
  const left = distances(index, rows, down);
  if (cols < 0) return other === undefined ? left : fail(IndexError);
  const right = distances(other ?? new Slice(), cols, across);
  if (other?.cols >= 0 && other.type === NUMPY) fail(IndexError);
  if (!(index instanceof Slice || (other ?? new Slice()) instanceof Slice))
    return sumOf(left, right);
  if (left.cols >= 0 || right.cols >= 0) tooDeep();
  return sumOf(select(left, [new Slice(), null]), right);
};

/** `a[first]` or `a[first, second]`
 * @type {Fn} */
export const arrayAt = (a, first, second) => {
  if (!(a instanceof NdArray)) return at(a, fixed([first, second]));
  if (isTuple(first) && second === undefined) return arrayAt(a, ...spreadIndex(first));
  const { store, type, offset } = a;
  if (isMany(first) || isMany(second)) {
    const { store: out, rows, cols } = picked(a, first, second);
    for (let i = 0; i < out.length; i++) out[i] = store[offset + out[i]];
    return new NdArray(out, type, rows, cols);
  }
  const part = locate(a, first, second);
  return part instanceof NdArray ? part : scalar(store[part], type);
};

/** @type {(index: any[]) => any[]} */
export const spreadIndex = (index) => (index.length === 1 || index.length === 2 ? index : stop());

/** `select`, with the commonest cases first.
 * @type {Fn} */
export const locate = (a, first, second) => {
  if ((first | 0) !== first) return select(a, [first, second]);
  const start = a.offset + position(first, a.rows) * a.down;
  if (second === undefined) return a.cols < 0 ? start : view(a, start, a.cols, a.across);
  return a.cols >= 0 && (second | 0) === second
    ? start + position(second, a.cols) * a.across
    : select(a, [first, second]);
};

/** The entries that `value` gives to an array of this shape, in the type of `a`.
 * @type {(value: any, shape: NdArray, a: NdArray) => Data} */
export const fitted = (value, shape, a) => {
  const { rows, cols } = shape;
  const source = array(value, isFloat(a.type));
  if (source.rows !== rows || source.cols !== cols) {
    const [height, width] = commonShape(source, shape);
    const isRow = cols < 0 && height === 1 && width === rows;
    if (isRow) stop();
    if (height !== rows || width !== cols) wrongValue();
  }
  const values = stretch(source, rows, cols);
  // The source may be the very entries that are about to change.
  if (source.type > a.type || values === a.store) return values.map((x) => cast(x, a.type));
  return values;
};

/** @type {(a: NdArray) => Data} */
export const writable = (a) => (a.isLocked ? stop() : a.store);

/** `a[:] = value`
 * @type {(a: NdArray, value: any) => void} */
export const assign = (a, value) => {
  const { rows, offset, down, across } = a;
  const [store, values, width] = [writable(a), fitted(value, a, a), Math.abs(a.cols)];
  const stride = values.length > 1 ? 1 : 0;
  for (let j = 0; j < width; j++)
    for (let i = 0; i < rows; i++)
      store[offset + i * down + j * across] = values[(i * width + j) * stride];
};

/** `a[first] = value` or `a[first, second] = value`
 * @type {Fn} */
export const arrayPut = (value, a, first, second) => {
  if (!(a instanceof NdArray)) put(value, a, fixed([first, second]));
  else if (isTuple(first) && second === undefined) arrayPut(value, a, ...spreadIndex(first));
  else if (isMany(first) || isMany(second)) {
    const targets = picked(a, first, second);
    const [store, values] = [writable(a), fitted(value, targets, a)];
    targets.store.forEach((distance, i) => {
      store[a.offset + distance] = values[values.length > 1 ? i : 0];
    });
  } else {
    const part = locate(a, first, second);
    if (part instanceof NdArray) assign(part, value);
    else writable(a)[part] = cast(isNumber(value) ? real(value) : stop(), a.type);
  }
};
