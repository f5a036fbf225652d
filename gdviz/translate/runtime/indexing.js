// Reading and writing parts of arrays.
import {
  allocate,
  array,
  copied,
  heightOf,
  isMany,
  NdArray,
  tabulate,
  toNextColumn,
  toNextRow,
  tooDeep,
  typed,
  view,
  widthOf,
} from "./arrays.js";
import { agreed, stretched } from "./broadcasting.js";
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
    for (let i = 0; i < flat.length; i++)
      flat[i] = Math.floor(flat[i] / cols) * down + (flat[i] % cols) * across;
    return new NdArray(flat, FLOATS);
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

/** `value` as an array that broadcasts to this shape, in the type of `a`.
 * @type {(value: any, shape: NdArray, a: NdArray) => NdArray} */
export const fitted = (value, shape, a) => {
  const source = array(value, isFloat(a.type));
  const height = agreed(heightOf(source), heightOf(shape));
  const width = agreed(widthOf(source), widthOf(shape));
  if (height !== heightOf(shape) || width !== widthOf(shape)) wrongValue();
  if (source.cols >= 0 && shape.cols < 0) stop();
  // The source may be the very entries that are about to change.
  const isReady = source.type <= a.type && source.store !== a.store;
  return isReady ? source : typed(copied(source), a.type, source.rows, source.cols);
};

/** @type {(a: NdArray) => Data} */
export const writable = (a) => (a.isLocked ? stop() : a.store);

/** `a[:] = value`
 * @type {(a: NdArray, value: any) => void} */
export const assign = (a, value) => {
  const store = writable(a);
  const source = fitted(value, a, a);
  const width = widthOf(a);
  const s = toNextColumn(a);
  const t = toNextColumn(source);
  for (let row = 0; row < heightOf(a); row++) {
    const i = a.offset + row * a.down;
    const j = source.offset + row * toNextRow(source);
    for (let k = 0; k < width; k++) store[i + k * s] = source.store[j + k * t];
  }
};

/** `a[first] = value` or `a[first, second] = value`
 * @type {Fn} */
export const arrayPut = (value, a, first, second) => {
  if (!(a instanceof NdArray)) put(value, a, fixed([first, second]));
  else if (isTuple(first) && second === undefined) arrayPut(value, a, ...spreadIndex(first));
  else if (isMany(first) || isMany(second)) {
    const targets = picked(a, first, second);
    const store = writable(a);
    const { data } = stretched(fitted(value, targets, a), targets.rows, targets.cols);
    for (let i = 0; i < data.length; i++) store[a.offset + targets.store[i]] = data[i];
  } else {
    const part = locate(a, first, second);
    if (part instanceof NdArray) assign(part, value);
    else writable(a)[part] = cast(isNumber(value) ? real(value) : stop(), a.type);
  }
};
