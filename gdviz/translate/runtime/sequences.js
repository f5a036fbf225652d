// Iteration, and the built-in functions that are made of it.

import { NdArray } from "./arrays.js";
import { order, truth } from "./comparisons.js";
import { at } from "./containers.js";
import { fail, RuntimeError, raise, StopIteration, stop, wrongType, wrongValue } from "./errors.js";
import { named } from "./functions.js";
import { whole } from "./numbers.js";
import { add } from "./operators.js";
import { points } from "./strings.js";

export const LIST = 0;
export const TUPLE = 1;
export const RANGE = 2;

/** Mark a fresh Array as a tuple or a range.
 * @type {Fn} */
export const marked = (values, mark) => {
  values.$mark = mark;
  return values;
};

/** @type {Fn} */
export const fixed = (values) => marked(values, TUPLE);

/** A fresh Array, as the same kind of sequence as `model`.
 * @type {Fn} */
export const like = (model, values) => (model.$mark ? marked(values, model.$mark) : values);

/** @type {(x: { $mark?: number }) => number | null} */
export const markOf = (x) => (Array.isArray(x) ? (x.$mark ?? LIST) : null);

/** @type {Fn} */
export const isList = (x) => markOf(x) === LIST;

/** @type {Fn} */
export const isTuple = (x) => markOf(x) === TUPLE;

/** @type {Fn} */
export const isRange = (x) => markOf(x) === RANGE;

/** The keys, values or items of a dict, as they are whenever they are read. */
export class DictView {
  /** @param {Map<any, any>} map @param {Fn} pick */
  constructor(map, pick) {
    this.map = map;
    this.pick = pick;
  }

  __len__() {
    return this.map.size;
  }

  __iter__() {
    const { map, pick } = this;
    const [pairs, size] = [map.entries(), map.size];
    return new Stream(() => {
      if (map.size !== size) fail(RuntimeError);
      const pair = pairs.next().value;
      return pair && pick(pair);
    });
  }
}

/** @type {Fn} */
export const len = (x) => {
  if (Array.isArray(x)) return x.length;
  if (x instanceof NdArray) return x.rows;
  if (typeof x === "string") return points(x).length;
  return x instanceof Map ? x.size : x?.__len__ ? whole(x.__len__()) : wrongType();
};

/** An iterator made from a function that gives each item and then undefined. It is quicker than a
 * generator, and a loop that leaves early does not close it. */
export class Stream {
  /** @param {() => any} read */
  constructor(read) {
    this.read = read;
  }

  next() {
    const value = this.read();
    return { done: value === undefined, value };
  }

  [Symbol.iterator]() {
    return this;
  }
}

/** @type {(x: any) => () => any} */
export const reader = (x) => {
  let i = 0;
  if (Array.isArray(x)) return () => (i < x.length ? x[i++] : undefined);
  if (x instanceof Stream) return x.read;
  if (x instanceof NdArray) return () => (i < x.rows ? at(x, i++) : undefined);
  if (x?.__iter__) return reader(x.__iter__());
  if (x instanceof Map) return reader(new DictView(x, (pair) => pair[0]));
  if (x?.__getitem__) stop();
  const source = x?.[Symbol.iterator]?.() ?? wrongType();
  return () => {
    const { done, value } = source.next();
    return done ? undefined : value;
  };
};

/** @type {Fn} */
export const iter = (x) => (x?.[Symbol.toStringTag] === "Generator" ? x : new Stream(reader(x)));

/** What `for...of` can read.
 * @type {(x: any) => Iterable<any>} */
export const each = (x) => (Array.isArray(x) || x instanceof Stream ? x : new Stream(reader(x)));

/** The items as an Array, which may be the caller's own.
 * @type {(x: any) => any[]} */
export const items = (x) => (Array.isArray(x) ? x : [...each(x)]);

/** @type {(x?: any) => any[]} */
export const list = (x = []) => items(x).slice();

/** @type {Fn} */
export const tuple = (x) => fixed(list(x));

/** A list comprehension.
 * @type {(source: any, make: Fn, keep?: Fn) => any[]} */
export const collect = (source, make, keep) => {
  const made = [];
  for (const item of each(source)) if (!keep || keep(item)) made.push(make(item));
  return made;
};

/** Exactly `count` values; the one at `star` gathers what is left over.
 * @type {Fn} */
export const unpack = (source, count, star = -1) => {
  const values = star < 0 ? items(source) : list(source);
  if (star >= 0 && values.length >= count - 1)
    values.splice(star, 0, values.splice(star, values.length - count + 1));
  return values.length === count ? values : wrongValue();
};

/** @type {(source: any, make: Fn) => Stream} */
export const lazily = (source, make) => {
  const read = reader(source);
  return new Stream(() => {
    const item = read();
    return item === undefined ? item : make(item);
  });
};

/** Each item as exactly `count` values.
 * @type {Fn} */
export const unpacked = (source, count) => lazily(source, (item) => unpack(item, count));

/** @type {Fn} */
export const next = (source, otherwise) => {
  const { done, value = null } = source.next();
  if (!done) return value;
  return otherwise === undefined ? raise(Object.assign(StopIteration(), { value })) : otherwise;
};

/** A range that is only looped over, and so may be of any length.
 * @type {Fn} */
export const counting = (first, end, step = 1) => {
  if (end === undefined) return counting(0, first);
  const [last, by] = [whole(end), whole(step) || wrongValue()];
  let i = whole(first) - by;
  return new Stream(() => {
    i += by;
    return (last - i) * by > 0 ? i : undefined;
  });
};

/** @type {Fn} */
export const range = (...bounds) =>
  marked(
    collect(counting(...bounds), (i) => i),
    RANGE,
  );

/** @type {Fn} */
export const enumerate = (source, start = 0) => {
  let count = whole(start);
  return lazily(source, (item) => fixed([count++, item]));
};

/** `zip` for a loop that unpacks each row, which need not then be marked as a tuple.
 * @type {Fn} */
export const abreast = (...sources) => {
  const readers = sources.map(reader);
  return new Stream(() => {
    const row = new Array(readers.length);
    for (let i = 0; i < row.length; i++) {
      row[i] = readers[i]();
      if (row[i] === undefined) return;
    }
    return row.length ? row : undefined;
  });
};

/** @type {Fn} */
export const zip = (...sources) => lazily(abreast(...sources), fixed);

/** @type {Fn} */
export const reversed = (x) => {
  const all = x instanceof Map || x instanceof DictView ? list(x) : x;
  let i = len(all);
  return new Stream(() => (i > 0 && i <= len(all) ? at(all, --i) : undefined));
};

/** @type {Fn} */
export const sorted = (source, key = null, reverse = false) => {
  const direction = truth(reverse) ? -1 : 1;
  return collect(source, (item) => [key ? key(item) : item, item])
    .sort(([a], [b]) => {
      const found = order(a, b);
      // Where a NaN ends up depends on the very steps of Python's sort.
      return Number.isNaN(found) ? stop() : direction * found;
    })
    .map((pair) => pair[1]);
};

/** The first item that no later one beats, as in Python, where a NaN neither wins nor loses.
 * @type {(direction: number, args: any[]) => any} */
export const extreme = (direction, args) => {
  const [key, otherwise] = named(args);
  let best;
  let record;
  for (const item of args.length > 1 ? args : items(args[0])) {
    const score = key ? key(item) : item;
    if (best === undefined || direction * order(score, record) > 0) {
      best = item;
      record = score;
    }
  }
  if (best === undefined) best = otherwise;
  return best === undefined ? wrongValue() : best;
};

/** @type {Fn} */
export const min = (...args) => extreme(-1, args);

/** @type {Fn} */
export const max = (...args) => extreme(1, args);

/** @type {Fn} */
export const sum = (source, start = 0) => items(source).reduce((a, b) => add(a, b), start);

/** @type {Fn} */
export const any = (source) => {
  for (const item of each(source)) if (truth(item)) return true;
  return false;
};

/** @type {Fn} */
export const all = (source) => {
  for (const item of each(source)) if (!truth(item)) return false;
  return true;
};
