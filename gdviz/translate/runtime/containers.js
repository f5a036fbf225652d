// Lists and dicts: indexing, slicing and methods.
import { NdArray, view } from "./arrays.js";
import { isFound } from "./comparisons.js";
import { fail, IndexError, KeyError, raise, stop, wrongType, wrongValue } from "./errors.js";
import { method } from "./functions.js";
import { arrayAt, arrayPut, assign } from "./indexing.js";
import { isNumber, NumPyScalar, numbers, real, scalar, whole } from "./numbers.js";
import { np_sort } from "./reductions.js";
import {
  any,
  DictView,
  fixed,
  isList,
  isTuple,
  items,
  like,
  list,
  sorted,
  unpack,
} from "./sequences.js";
import { find, pieces, points, rejoin } from "./strings.js";

/** @type {(index: any, length: number) => number} */
export const position = (index, length) => {
  const place = typeof index === "number" && (index | 0) === index ? index : whole(index);
  if (place >= length || place < -length) fail(IndexError);
  return place < 0 ? place + length : place;
};

/** What keys that are equal in Python have in common, such as 1, 1.0 and True.
 * @type {Fn} */
export const hash = (x) => {
  if (isTuple(x))
    return JSON.stringify(
      x.map((/** @type {any} */ item) => [item === `${item}`, `${hash(item)}`]),
    );
  if (typeof x === "string" || x === null) return x;
  return isNumber(x) && Math.abs(real(x)) < 2 ** 53 && !x.isArray ? real(x) : stop();
};

/** The key by which a dict knows `x`: the equal one that it already has, or else `x`.
 * @type {Fn} */
export const key = (map, x) => {
  if (typeof x === "string") return x;
  map.$keys ??= new Map();
  const known = map.$keys.get(hash(x));
  if (map.has(known)) return known;
  map.$keys.set(hash(x), x);
  return x;
};

/** `x[index]`
 * @type {Fn} */
export const at = (x, index) => {
  if (Array.isArray(x)) return x[position(index, x.length)];
  if (x instanceof NdArray)
    return x.cols < 0 && Number.isSafeInteger(index)
      ? scalar(x.store[x.offset + position(index, x.rows) * x.down], x.type)
      : arrayAt(x, index);
  return lookUp(x, index);
};

/** `x[i][j]`, which makes no view of a matrix's row.
 * @type {Fn} */
export const deepAt = (x, i, j) => (isEntry(x, i, j) ? arrayAt(x, i, j) : at(at(x, i), j));

/** `x[i][j] = value`
 * @type {Fn} */
export const deepPut = (value, x, i, j) =>
  isEntry(x, i, j) ? arrayPut(value, x, i, j) : put(value, at(x, i), j);

/** @type {(x: any, i: any, j: any) => boolean} */
export const isEntry = (x, i, j) => x instanceof NdArray && x.cols >= 0 && numbers(i, j);

/** @type {Fn} */
export const lookUp = (x, index) => {
  if (x instanceof Map) return x.has(key(x, index)) ? x.get(key(x, index)) : raise(KeyError(index));
  if (typeof x === "string") return points(x)[position(index, points(x).length)];
  return x?.__getitem__ ? x.__getitem__(index) : notSequence(x);
};

/** @type {(x: any) => never} */
export const notSequence = (x) =>
  x instanceof NumPyScalar || x?.__getitem__ ? stop() : wrongType();

/** `x[index] = value`, with the value first because Python computes it first.
 * @type {Fn} */
export const put = (value, x, index) => {
  if (x instanceof Map) x.set(key(x, index), value);
  else if (x instanceof NdArray) arrayPut(value, x, index);
  else if (index instanceof Slice) {
    const [start, count, step] = index.within(changeable(x).length);
    if (step !== 1) stop();
    x.splice(start, count, ...list(value));
  } else changeable(x)[position(index, x.length)] = value;
};

/** @type {(x: any) => any[]} */
export const changeable = (x) => (isList(x) ? x : wrongType());

/** The `start:stop:step` between brackets. */
export class Slice {
  /** @param {any} start @param {any} end @param {any} step */
  constructor(start = null, end = null, step = null) {
    this.start = start;
    this.end = end;
    this.step = step ?? 1;
  }

  /** The first place, the number of places, and the step, in a sequence of this length.
   * @param {number} length
   * @returns {[number, number, number]} */
  within(length) {
    const step = whole(this.step) || wrongValue();
    const [low, high] = step < 0 ? [-1, length - 1] : [0, length];
    /** @type {Fn} */
    const clamp = (i) => Math.min(Math.max(i < 0 ? i + length : i, low), high);
    const start = clamp(whole(this.start ?? (step < 0 ? length : 0)));
    const end = clamp(whole(this.end ?? (step < 0 ? -length - 1 : length)));
    return [start, Math.max(0, Math.ceil((end - start) / step)), step];
  }
}

/** `x[start:end:step]`
 * @type {Fn} */
export const slice = (x, start = null, end = null, step = null) => {
  if (x instanceof NdArray) {
    const [first, length, by] = new Slice(start, end, step).within(x.rows);
    return view(x, x.offset + first * x.down, length, by * x.down, x.cols, x.across);
  }
  /** @type {any} */
  const all = typeof x === "string" ? points(x) : Array.isArray(x) ? x : notSequence(x);
  let part;
  if (step === null) {
    const [first, last] = [whole(start ?? 0), whole(end ?? all.length)];
    // Batches of one are taken by the million, and this is several times quicker than `slice`.
    const isOne = last - first === 1 && first >= 0 && first < all.length;
    part = isOne ? [all[first]] : all.slice(first, last);
  } else {
    const [first, length, by] = new Slice(start, end, step).within(all.length);
    part = Array.from({ length }, (_, i) => all[first + i * by]);
  }
  return typeof x === "string" ? rejoin(part) : like(x, part);
};

/** @type {(source?: any, more?: any) => Map<any, any>} */
export const dict = (source = [], more = []) => {
  const made = new Map();
  for (const pair of [...(source instanceof Map ? source : items(source)), ...more]) {
    const [name, value] = unpack(pair, 2);
    put(value, made, name);
  }
  return made;
};

export const append$ = method("append$", [Array], (x, item) => {
  changeable(x).push(item);
  return null;
});

/** @type {Fn} */
export const extend = (x, more) => {
  for (const item of list(more)) changeable(x).push(item);
  return null;
};

export const reverse$ = method("reverse$", [Array], (x) => {
  changeable(x).reverse();
  return null;
});

export const extend$ = method("extend$", [Array], extend);

export const insert$ = method("insert$", [Array], (x, index, item) => {
  changeable(x).splice(whole(index), 0, item);
  return null;
});

export const sort$ = method(
  "sort$",
  [Array, NdArray],
  (x, by, reverse) => {
    if (x instanceof NdArray) assign(x, np_sort(x));
    else Object.assign(changeable(x), sorted(x, by, reverse));
    return null;
  },
  "key= reverse=",
);

export const pop$ = method("pop$", [Array, Map], (x, index = -1, otherwise = undefined) => {
  if (!(x instanceof Map)) return changeable(x).splice(position(index, x.length), 1)[0];
  const value = otherwise === undefined || x.has(key(x, index)) ? at(x, index) : otherwise;
  x.delete(key(x, index));
  return value;
});

export const clear$ = method("clear$", [Array, Map], (x) => {
  if (x instanceof Map) x.clear();
  else changeable(x).length = 0;
  return null;
});

export const index$ = method("index$", [Array, String], (x, item) => {
  const found = Array.isArray(x) ? x.findIndex((other) => isFound(other, item)) : find(x, item);
  return found < 0 ? wrongValue() : found;
});

export const count$ = method("count$", [Array, String], (x, item) =>
  Array.isArray(x) ? x.filter((other) => isFound(other, item)).length : pieces(x, item).length - 1,
);

export const get$ = method("get$", [Map], (x, name, otherwise = null) =>
  x.has(key(x, name)) ? x.get(key(x, name)) : otherwise,
);

export const update$ = method("update$", [Map], (x, other) => {
  for (const [name, value] of dict(other)) put(value, x, name);
  return null;
});

export const items$ = method("items$", [Map], (x) => new DictView(x, fixed));
export const keys$ = method("keys$", [Map], (x) => new DictView(x, (pair) => pair[0]));
export const values$ = method("values$", [Map], (x) => new DictView(x, (pair) => pair[1]));
