// Python's exceptions are Errors with Python's names, and no stack, which is slow to record.

/** `isWorded` says that `str(error)` would be this very message in Python.
 * @type {(name: string) => Fn} */
export const errorType =
  (name) =>
  (message = "") => ({
    __proto__: Error.prototype,
    name,
    message: `${message}`,
    isWorded: typeof message === "string",
  });

export const ValueError = errorType("ValueError");
export const Python_TypeError = errorType("TypeError");
export const IndexError = errorType("IndexError");
export const AssertionError = errorType("AssertionError");
export const OverflowError = errorType("OverflowError");
export const ZeroDivisionError = errorType("ZeroDivisionError");
export const RuntimeError = errorType("RuntimeError");
export const StopIteration = errorType("StopIteration");
export const np_linalg_LinAlgError = errorType("LinAlgError");

/** Python's message is the `repr` of the key.
 * @type {Fn} */
export const KeyError = (key) => errorType("KeyError")([key]);

/** @type {(error: Error) => never} */
export const raise = (error) => {
  throw error;
};

/** Raise what Python would. Its wording, which changes between versions, is not known here.
 * @type {(type: Fn) => never} */
export const fail = (type) => raise(type(["Python has no answer for these values."]));

/** @type {() => never} */
export const wrongType = () => fail(Python_TypeError);

/** @type {() => never} */
export const wrongValue = () => fail(ValueError);

/** Stop where Python's answer cannot be known. No `except` catches this.
 * @type {(what?: string) => never} */
export const stop = (what = "these values") =>
  raise(Error(`This page cannot compute with ${what}.`));

/** The body of a function that an abridged program leaves out. No `except` catches this.
 * @type {() => never} */
export const leftOut = () => raise(Error("abridged"));

/** JavaScript's own errors have classes of their own, and stand for no particular one of Python's.
 * @type {Fn} */
export const caught = ({ name, constructor: type }, ...names) =>
  type === Error &&
  (names.includes(name) || (name === "LinAlgError" && names.includes("ValueError")));

/** A variable or an attribute that may not have been assigned.
 * @type {Fn} */
export const defined = (x) => (x === undefined ? stop() : x);
