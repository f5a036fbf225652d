// Keyword arguments, methods and records. A positional call needs none of this.
import { NdArray } from "./arrays.js";
import { expected, raise } from "./errors.js";

/** Record parameters as Python lists them, such as "x rate= *args seed= **options".
 * @type {Fn} */
export const sign = (fn, signature) => {
  fn.$signature = signature;
  return fn;
};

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
      if (given.has(name)) expected(`one value for '${name}'`);
      given.set(name, value);
    }
  if (!given.size) return fn(...args);
  const values = [];
  let star = -1;
  let hasRoom = false;
  for (const word of (fn.__call__ ?? fn).$signature?.split(" ") ?? []) {
    const name = word.replace("=", "");
    if (word[1] === "*") hasRoom = !!values.push(given);
    else if (word[0] === "*") star = values.length;
    else if (star < 0 && args.length) {
      if (given.has(name)) expected(`one value for '${name}'`);
      values.push(args.shift());
    } else {
      if (word === name && !given.has(name)) expected(`the argument '${name}'`);
      values.push(given.get(name));
      given.delete(name);
    }
  }
  if (given.size && !hasRoom) raise(TypeError(`unexpected argument '${[...given.keys()][0]}'`));
  if (star < 0) return args.length ? expected("fewer arguments") : fn(...values);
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

/** The base of records with `__call__`: they are real functions, so that `f(x)` stays `f(x)`. */
export class Callable {
  constructor() {
    /** @type {any} */
    const self = (/** @type {any[]} */ ...args) => self.__call__(...args);
    // biome-ignore lint/correctness/noConstructorReturn: the function takes the place of `this`
    return Object.setPrototypeOf(self, new.target.prototype);
  }
}

/** A record without its fields, to be filled with those it had at build time.
 * @type {Fn} */
export const blank = (type) =>
  Reflect.construct(type.prototype instanceof Callable ? Callable : Object, [], type);

/** Python's names for the attributes of lists, dicts and arrays all end in "$" here.
 * @type {Fn} */
export const hasattr = (thing, ...names) => {
  const isBuiltIn = [Array, Map, NdArray, Function].some((type) => thing instanceof type);
  return (
    Object(thing) === thing &&
    names.every((name) => name in thing && (!isBuiltIn || name.endsWith("$")))
  );
};

/** @type {Fn} */
export const callable = (thing) => typeof thing === "function";
