// Keyword arguments, methods and records. A positional call needs none of this.
import { NdArray } from "./arrays.js";
import { stop, wrongType } from "./errors.js";
import { Box } from "./numbers.js";
import { any } from "./sequences.js";

/** Record parameters as Python lists them, such as "x rate= *args seed= **options".
 * @type {Fn} */
export const sign = (fn, signature) => {
  fn.$signature = signature;
  return fn;
};

/** Check the number of arguments, for a function whose callers the compiler could not see.
 * @type {Fn} */
export const arity = (count, least, most = least) =>
  count < least || count > most ? wrongType() : null;

/** Carries the parameters that follow `*args`, as the last argument. */
export class Named {
  /** @param {any[]} values */
  constructor(values) {
    this.values = values;
  }
}

/** @type {Fn} */
export const named = (args) => (args.at(-1) instanceof Named ? args.pop().values : []);

/** Call with keywords, which come as objects or dicts.
 * @type {Fn} */
export const call = (fn, args, ...groups) => {
  const given = new Map();
  for (const group of groups)
    for (const [name, value] of group instanceof Map ? group : Object.entries(group)) {
      if (given.has(name)) wrongType();
      given.set(name, value);
    }
  if (!given.size) return fn(...args);
  const values = [];
  let star = -1;
  let hasRoom = false;
  const signature = (fn.__call__ ?? fn).$signature ?? stop();
  for (const word of signature.split(" ")) {
    const name = word.replace("=", "");
    if (word[1] === "*") hasRoom = !!values.push(given);
    else if (word[0] === "*") star = values.length;
    else if (star < 0 && args.length) {
      if (given.has(name)) wrongType();
      values.push(args.shift());
    } else {
      if (word === name && !given.has(name)) wrongType();
      values.push(given.get(name));
      given.delete(name);
    }
  }
  if (given.size && !hasRoom) wrongType();
  if (star < 0) return args.length ? wrongType() : fn(...values);
  const last = values.splice(star);
  return fn(...values, ...args, ...(last.length ? [new Named(last)] : []));
};

/** @type {Fn} */
export const bind = (method, self) => sign(method.bind(self), method.$signature);

/** Read an attribute that may be a method.
 * @type {Fn} */
export const bound = (self, name) => {
  const value = self[name];
  return value instanceof Function && !Object.hasOwn(self, name) ? bind(value, self) : value;
};

/** Make a record's method remember its record, for programs that pass the method around.
 * @type {Fn} */
export const bindOnRead = ({ prototype }, name) => {
  const method = prototype[name];
  Object.defineProperty(prototype, name, {
    get() {
      return Object.defineProperty(this, name, { value: bind(method, this) })[name];
    },
  });
};

/** What this program adds to built-in prototypes, as arguments for Object.defineProperty.
 * @type {[object, string, PropertyDescriptor][]} */
export const additions = [];

/** Install the additions, unless they are the latest: a page may run several programs in turn. */
export const install = () => {
  if (Reflect.get(Map, "$additions") === additions) return;
  Reflect.set(Map, "$additions", additions);
  for (const addition of additions) Object.defineProperty(...addition);
};

/** Give built-in types a method, whose first parameter is the receiver.
 * @type {(name: string, types: Function[], body: Fn, signature?: string) => void} */
export const method = (name, types, body, signature) => {
  /** @type {(this: any, ...values: any[]) => any} */
  function value(a, b, c) {
    return body(this, a, b, c);
  }
  sign(value, signature);
  for (const type of types) additions.push([type.prototype, name, { value, configurable: true }]);
};

/** @type {(name: string, types: Function[], body: Fn) => void} */
export const property = (name, types, body) => {
  /** @this {any} */
  function get() {
    return body(this);
  }
  for (const type of types) additions.push([type.prototype, name, { get, configurable: true }]);
};

/** The base of records with `__call__`: they are real functions, so that `f(x)` stays `f(x)`.
 * It is no class, so that it is hoisted above those that extend it. */
export function Callable() {
  /** @type {any} */
  const self = (/** @type {any[]} */ ...args) => self.__call__(...args);
  return Object.setPrototypeOf(self, new.target.prototype);
}

/** A record without its fields, to be filled with those it had at build time.
 * @type {Fn} */
export const blank = (type) =>
  Reflect.construct(type.prototype instanceof Callable ? Callable : Object, [], type);

/** Whether a record has attributes. The compiler itself answers for the built-in types.
 * @type {Fn} */
export const hasattr = (thing, ...names) =>
  Object(thing) === thing &&
  names.every((name) => name in thing) &&
  ![Array, Map, NdArray, Box, Function].some((type) => thing instanceof type);

/** @type {Fn} */
export const callable = (thing) => typeof thing === "function";
