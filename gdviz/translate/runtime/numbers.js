import {
  defined,
  fail,
  OverflowError,
  raise,
  stop,
  ValueError,
  wrongType,
  wrongValue,
} from "./errors.js";
import { any } from "./sequences.js";
import { strip, text } from "./strings.js";
import { quoted } from "./writing.js";

// The bits of a type, chosen so that `|` gives the type of a result. `OTHER` absorbs the rest.
export const BOOL = 0;
export const INT = 1;
export const FLOAT = 3;
export const NUMPY = 4;
export const INTS = 5;
export const FLOATS = 7;
export const OTHER = -1;

export class Box {
  /** @param {number} value @param {number} type */
  constructor(value, type) {
    this.value = value;
    this.type = type;
  }
}

export class NumPyScalar extends Box {}

export const isInt = Number.isSafeInteger;

/** @type {(x: any) => boolean} */
export const isBig = (x) => typeof x === "bigint";

/** @type {(a: any, b: any) => boolean} */
export const numbers = (a, b) => typeof a === "number" && typeof b === "number";

/** @type {(x: any) => number} */
export const typeOf = (x) => {
  if (typeof x === "number") return isInt(x) ? INT : FLOAT;
  if (x instanceof Box) return x.type;
  return typeof defined(x) === "boolean" ? BOOL : isBig(x) ? INT : OTHER;
};

/** @type {(x: any) => boolean} */
export const isNumber = (x) => typeOf(x) >= 0;

/** @type {(type: number) => boolean} */
export const isFloat = (type) => (type & FLOAT) === FLOAT;

/** Whether `x` is a number whose type is among the bits of `types`.
 * @type {Fn} */
export const hasType = (x, types) => ((types >> typeOf(x)) & 1) > 0 && !x.isArray;

/** A float, from its value.
 * @type {(x: number) => any} */
export const boxed = (x) => (isInt(x) ? new Box(x, FLOAT) : x);

/** What is in a box, or anything else as it is.
 * @type {Fn} */
export const raw = (x) => (typeof x !== "number" && x instanceof Box ? x.value : x);

/** The value of any number.
 * @type {(x: any) => number} */
export const real = (x) => (typeof x === "number" ? x : x instanceof Box ? x.value : widened(x));

/** @type {(x: any) => number} */
export const widened = (x) => finite(isNumber(x) ? Number(x) : wrongType());

/** @type {(x: number) => number} */
export const finite = (x) => (Math.abs(x) === Infinity ? fail(OverflowError) : x);

/** NumPy's integers are kept as floats here, so they end where those stop being exact.
 * @type {() => never} */
export const tooLarge = () => stop("whole numbers this large");

/** @type {(x: any) => number} */
export const small = (x) => (isInt(x) ? x + 0 : tooLarge());

/** A value as NumPy stores it in a type.
 * @type {(x: number, type: number) => number} */
export const cast = (x, type) =>
  isFloat(type) ? x : type & INT ? small(Math.trunc(x)) : +(x !== 0);

/** A number of any type, from its value.
 * @type {(x: number, type: number) => any} */
export const scalar = (x, type) => {
  if (type & NUMPY) return new NumPyScalar(cast(x, type), type);
  return type === FLOAT ? boxed(x) : type ? x + 0 : !!x;
};

/** The value of something that can count or index.
 * @type {(x: any) => number} */
export const whole = (x) =>
  isInt(x) ? x : (typeOf(x) & FLOAT) === INT || x === !!x ? small(real(x)) : wrongType();

/** A float without a fraction, or a BigInt, as an `int`.
 * @type {(x: any) => any} */
export const integer = (x) => {
  if (isInt(Number(x))) return Number(x) + 0;
  return Number.isNaN(x) ? wrongValue() : BigInt(isBig(x) ? x : finite(x));
};

/** @type {(fn: (x: number) => number) => Fn} */
export const rounding = (fn) => (x) => (isBig(x) ? x : integer(fn(real(x))));

/** Check text against Python's syntax, which allows any script's digits and "_" between them.
 * @type {(text: string, syntax: RegExp, complaint: string) => string} */
export const numeral = (text, syntax, complaint) => {
  if (syntax.test(text)) return text;
  const plain = strip(text)
    .replace(/(?![0-9])\p{Nd}/gu, (digit) => {
      // Unicode keeps digits in runs of ten, from zero.
      let before = 0;
      while (/\p{Nd}/u.test(String.fromCodePoint(Number(digit.codePointAt(0)) - before - 1)))
        before++;
      return `${before % 10}`;
    })
    .replace(/(\d)_(?=\d)/g, "$1");
  return syntax.test(plain) ? plain : raise(ValueError(`${complaint}: ${quoted(text)}`));
};

/** The value of `float(x)`.
 * @type {(x: any) => number} */
export const floatValue = (x) => (typeof x === "string" ? readFloat(x) : real(x));

/** @type {(text: string) => number} */
export const readFloat = (text) => {
  const syntax = /^[+-]?((\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?|inf(inity)?|nan)$/i;
  return +numeral(text, syntax, "could not convert string to float").replace(/inf.*/i, "Infinity");
};

/** @type {Fn} */
export const float = (x = 0) => boxed(floatValue(x));

export const math_trunc = rounding(Math.trunc);
export const math_floor = rounding(Math.floor);
export const math_ceil = rounding(Math.ceil);

/** @type {Fn} */
export const int = (x = 0) =>
  typeof x === "string"
    ? integer(BigInt(numeral(x, /^[+-]?\d+$/, "invalid literal for int() with base 10")))
    : math_trunc(x);

/** @type {(x: number) => number} */
export const halfToEven = (x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x));

/** `round` with one argument. */
export const nearest = rounding(halfToEven);

/** A function of `math`, which raises where NumPy's gives NaN or infinity.
 * @type {(fn: (x: number) => number) => Fn} */
export const strict = (fn) => (value) => {
  const x = real(value);
  const y = fn(x);
  if (Number.isFinite(y)) return boxed(y);
  if (Number.isNaN(y) ? !Number.isNaN(x) : !x) raise(ValueError("math domain error"));
  return Number.isFinite(x) ? raise(OverflowError("math range error")) : y;
};

/** A logarithm, which also takes an `int` that is too large for a float.
 * @type {(fn: (x: number) => number) => Fn} */
export const logarithm = (fn) => {
  const log = strict(fn);
  return (x) => {
    const shift = isBig(x) && x > 0 ? Math.max(0, bits(x) - 1000) : 0;
    return shift ? boxed(fn(Number(x >> BigInt(shift))) + shift * fn(2)) : log(x);
  };
};

/** @type {(x: bigint) => number} */
export const bits = (x) => x.toString(2).length;

export const math_sqrt = strict(Math.sqrt);
export const math_exp = strict(Math.exp);
export const math_log = logarithm(Math.log);
export const math_log2 = logarithm(Math.log2);
export const math_log10 = logarithm(Math.log10);
export const math_sin = strict(Math.sin);
export const math_cos = strict(Math.cos);
export const math_tan = strict(Math.tan);
export const math_asin = strict(Math.asin);
export const math_acos = strict(Math.acos);
export const math_atan = strict(Math.atan);
export const math_sinh = strict(Math.sinh);
export const math_cosh = strict(Math.cosh);
export const math_tanh = strict(Math.tanh);

/** @type {Fn} */
export const math_atan2 = (y, x) => boxed(Math.atan2(real(y), real(x)));

/** @type {Fn} */
export const math_hypot = (...sides) => {
  let squares = 0;
  for (const side of sides) squares += real(side) * real(side);
  // Math.hypot is slow, and needed only where the squares overflow or vanish.
  const isSafe = squares > 1e-290 && squares < Infinity;
  return boxed(isSafe ? Math.sqrt(squares) : Math.hypot(...sides.map(real)));
};

/** @type {Fn} */
export const math_isfinite = (x) => Number.isFinite(real(x));

/** @type {Fn} */
export const math_isinf = (x) => Math.abs(real(x)) === Infinity;

/** @type {Fn} */
export const math_isnan = (x) => Number.isNaN(real(x));
