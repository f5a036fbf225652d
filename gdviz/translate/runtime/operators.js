// Arithmetic. Each common operator first tries plain numbers, and has a loop of its own for arrays.
import { array, hasArray, isArray, NdArray } from "./arrays.js";
import { beyondMasks, broadcast, elementwise, loopOf, unchanged } from "./broadcasting.js";
import { texts } from "./comparisons.js";
import { extend } from "./containers.js";
import { fail, stop, wrongType, wrongValue, ZeroDivisionError } from "./errors.js";
import { assign } from "./indexing.js";
import {
  bits,
  boxed,
  FLOAT,
  FLOATS,
  finite,
  INT,
  INTS,
  integer,
  isBig,
  isFloat,
  isInt,
  isNumber,
  NUMPY,
  numbers,
  raw,
  real,
  scalar,
  tooLarge,
  typeOf,
  whole,
} from "./numbers.js";
import { np_sqrt } from "./numpy.js";
import { any, isList, isRange, isTuple, like } from "./sequences.js";

/** @typedef {import("./broadcasting.js").Promotion} Promotion */
/** @typedef {import("./broadcasting.js").Loop} Loop */

/** An operator on numbers and arrays of every type. `exact` is for BigInts, if `fn` will not do.
 * @type {(fn: Fn, promote: Promotion, loop?: Loop, exact?: Fn) => Fn} */
export const arithmetic =
  (fn, promote, loop = loopOf(fn), exact = fn) =>
  (a, b, spare) => {
    const given = typeOf(a) | typeOf(b);
    if (given < 0) return hasArray(a, b) ? broadcast(a, b, loop, promote, spare) : wrongType();
    const type = promote(given);
    if (isFloat(given) || !(isBig(a) || isBig(b))) {
      const x = fn(real(a), real(b), type);
      if (type > INT || isInt(+x)) return scalar(+x, type);
    }
    const x = type & NUMPY ? tooLarge() : exact(BigInt(a), BigInt(b));
    return type === FLOAT ? boxed(x) : integer(x);
  };

/** Python's own truth values add up as ints.
 * @type {Promotion} */
export const counted = (type) => type || INT;

/** @type {Promotion} */
export const signed = (type) => beyondMasks(type) || INT;

/** Whether `x`, computed from the plain numbers `a` and `b`, is itself plain: so, no whole float.
 * @type {(x: number, a: number, b: number) => boolean} */
export const isPlain = (x, a, b) => x !== Math.floor(x) || (isInt(x) && isInt(a) && isInt(b));

/** The type of a result, if that is a single float of either kind, and otherwise 0.
 * @type {(a: any, b: any) => number} */
export const floatType = (a, b) => {
  const type = typeOf(a) | typeOf(b);
  return (type | NUMPY) === FLOATS ? type : 0;
};

export const sumOf = arithmetic(
  (x, y) => x + y,
  counted,
  (out, k, end, x, i, s, y, j, t) => {
    for (; k < end; i += s, j += t) out[k++] = x[i] + y[j];
  },
);

export const differenceOf = arithmetic(
  (x, y) => x - y,
  signed,
  (out, k, end, x, i, s, y, j, t) => {
    for (; k < end; i += s, j += t) out[k++] = x[i] - y[j];
  },
);

export const productOf = arithmetic(
  (x, y) => x * y,
  counted,
  (out, k, end, x, i, s, y, j, t) => {
    for (; k < end; i += s, j += t) out[k++] = x[i] * y[j];
  },
);

export const ratioOf = arithmetic(
  (x, y) => x / y,
  (type) => type | FLOAT,
  (out, k, end, x, i, s, y, j, t) => {
    for (; k < end; i += s, j += t) out[k++] = x[i] / y[j];
  },
  // Either may be too large for a float, though their ratio is not.
  (x, y) => {
    if (!x) return 0 / Number(y);
    const shift = 80 + bits(y) - bits(x);
    const scale = 2 ** (-shift >> 1);
    return finite(Number((x << BigInt(shift)) / y) * scale * (scale * 2 ** (shift & 1)));
  },
);

/** @type {Fn} */
export const add = (a, b, spare) =>
  numbers(a, b) && isPlain(a + b, a, b) ? a + b : addOthers(a, b, spare);

/** @type {Fn} */
export const addOthers = (a, b, spare) => {
  const type = floatType(a, b);
  if (type) return scalar(real(a) + real(b), type);
  if (texts(a, b)) return a + b;
  const joins = isTuple(a) ? isTuple(b) : isList(a) && isList(b);
  return joins ? like(a, a.concat(b)) : sumOf(a, b, spare);
};

/** @type {Fn} */
export const sub = (a, b, spare) =>
  numbers(a, b) && isPlain(a - b, a, b) ? a - b : subOthers(a, b, spare);

/** @type {Fn} */
export const subOthers = (a, b, spare) => {
  const type = floatType(a, b);
  return type ? scalar(real(a) - real(b), type) : differenceOf(a, b, spare);
};

/** Adding 0 takes the sign off an int's zero.
 * @type {Fn} */
export const mul = (a, b, spare) =>
  numbers(a, b) && isPlain(a * b, a, b) ? a * b + 0 : mulOthers(a, b, spare);

/** @type {(x: any) => boolean} */
export const isRepeatable = (x) => typeof x === "string" || (Array.isArray(x) && !isRange(x));

/** @type {Fn} */
export const mulOthers = (a, b, spare) => {
  const type = floatType(a, b);
  if (type) return scalar(real(a) * real(b), type);
  if (isRepeatable(a) && !isArray(b)) {
    const times = Math.max(0, whole(b));
    if (typeof a === "string") return a.repeat(times);
    const repeated = Array.from({ length: a.length * times }, (_, i) => a[i % a.length]);
    return like(a, repeated);
  }
  return isRepeatable(b) && !isArray(a) ? mulOthers(b, a) : productOf(a, b, spare);
};

/** Whether these are Python's own numbers, which raise where NumPy's give infinity or NaN.
 * @type {(a: any, b: any) => boolean} */
export const areStrict = (a, b) => !((typeOf(a) | typeOf(b)) & NUMPY);

/** `b`, unless dividing `a` by it raises.
 * @type {Fn} */
export const divisor = (a, b) =>
  !raw(b) && areStrict(a, b) && real(b) === 0 ? fail(ZeroDivisionError) : b;

/** Division of two of Python's floats, from their values.
 * @type {(x: number, y: number) => number} */
export const over = (x, y) => (y === 0 ? fail(ZeroDivisionError) : x / y);

/** @type {Fn} */
export const div = (a, b, spare) => {
  if (numbers(a, b)) return boxed(over(a, b));
  const type = floatType(a, divisor(a, b));
  return type ? scalar(real(a) / real(b), type) : ratioOf(a, b, spare);
};

/** Here and in `quotient`, NumPy's integers give 0 for a division by zero.
 * @type {Fn} */
export const remainder = (x, y, type) => {
  if (y === 0 && type === INTS) return 0;
  // Hashes reduce large whole numbers by powers of two, where dividing is exact and far quicker.
  if (x >= 0 && y >= 1 && y <= 2 ** 32 && y === Math.floor(y) && !(y & (y - 1)))
    return x - Math.floor(x / y) * y;
  const rest = x % y;
  return rest === 0 ? 0 * Math.sign(y) : rest < 0 !== y < 0 ? rest + y : rest;
};

/** @type {Fn} */
export const quotient = (x, y, type) => {
  if (y === 0 && type === INTS) return 0;
  if (y === 0 || (isInt(x) && isInt(y))) return Math.floor(x / y);
  const rest = x % y;
  // Python rounds a half down.
  return -Math.round((rest - x) / y) - (rest && rest < 0 !== y < 0 ? 1 : 0) || 0 * (x / y);
};

/** @type {Fn} */
export const bigRemainder = (x, y) => ((x % y) + y) % y;

export const remainderOf = arithmetic(remainder, signed, undefined, bigRemainder);
export const quotientOf = arithmetic(
  quotient,
  signed,
  undefined,
  (x, y) => (x - bigRemainder(x, y)) / y,
);

/** @type {Fn} */
export const floordiv = (a, b) =>
  isInt(a) && isInt(b) && b ? Math.floor(a / b) + 0 : quotientOf(a, divisor(a, b));

/** @type {Fn} */
export const mod = (a, b) => {
  // The remainder of floats, which `remainder` has to allow for, is several times slower.
  if (isInt(a) && isInt(b) && b)
    return a >= 0 && b > 0 && a + b < 2 ** 30 ? (a | 0) % (b | 0) : remainder(a, b) + 0;
  return typeof a === "string" ? stop() : remainderOf(a, divisor(a, b));
};

/** @type {Fn} */
export const power = (x, y) =>
  y === 2 ? x * x : x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y;

export const powerOf = arithmetic(power, signed, undefined, (x, y) => x ** y);

/** @type {Fn} */
export const pow = (a, b) => {
  if (areStrict(a, b)) {
    if (raw(b) < 0) divisor(b, a);
    const result = powerOf(raw(b) < 0 ? boxed(real(a)) : a, b);
    const isUsual = isBig(result) || Number.isFinite(raw(result));
    if (isUsual || !Number.isFinite(real(a)) || !Number.isFinite(real(b))) return result;
    return finite(raw(a) < 0 && real(b) % 1 ? stop("complex numbers") : result);
  }
  if (!hasArray(a, b) && (typeOf(a) | typeOf(b)) < 0) wrongType();
  const type = isNumber(a) ? typeOf(a) : array(a).type;
  if (b === 2 && beyondMasks(type) && a instanceof NdArray) return productOf(a, a);
  // NumPy takes an array's square root, which differs from the power at -inf and -0.0.
  if (raw(b) === 0.5 && isFloat(type) && a instanceof NdArray) return np_sqrt(a);
  if (!isFloat(type) && !isFloat(array(b).type) && array(b).data.some((y) => y < 0)) wrongValue();
  return powerOf(a, b);
};

/** @type {Fn} */
export const neg = (x, spare) => {
  if (typeof x === "number") return 0 - x;
  beyondMasks(x.type);
  return productOf(x instanceof NdArray || isNumber(x) ? x : wrongType(), -1, spare);
};

/** @type {Fn} */
export const pos = (x) => neg(neg(x));

export const np_abs = elementwise(Math.abs, unchanged, (out, x) => {
  for (let i = 0; i < out.length; i++) out[i] = Math.abs(x[i]);
});

/** @type {Fn} */
export const abs = (x) => {
  if (typeof x === "number") return Math.abs(x);
  if (x instanceof NdArray) return np_abs(x);
  return isBig(x) ? (x < 0 ? -x : x) : scalar(Math.abs(real(x)), counted(typeOf(x)));
};

/** Augmented assignment, which changes a list or an array where it stands.
 * @type {Fn} */
export const inPlace = (operator, a, b) =>
  typeof a === "number" ? operator(a, b) : changed(operator, a, b);

/** @type {Fn} */
export const changed = (operator, a, b) => {
  if (isArray(a)) {
    const result = operator(a, b);
    if (result.type > a.type) wrongType();
    if (result.cols < 0 !== a.cols < 0) wrongValue();
    if (a instanceof NdArray) assign(a, result);
    else a.value = real(result);
  } else if (a instanceof Map) stop();
  else if (!isList(a) || (hasArray(a, b) && (operator !== mul || isArray(b))))
    return operator(a, b);
  else extend(a, operator === add ? b : operator(a.splice(0), b));
  return a;
};
