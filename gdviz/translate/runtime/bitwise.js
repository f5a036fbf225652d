// The operators on bits, which also serve for masks.
import { array, hasArray } from "./arrays.js";
import { stop, wrongType } from "./errors.js";
import { isFloat, isInt, isNumber, NUMPY, typeOf } from "./numbers.js";
import { arithmetic, floordiv, pow, productOf } from "./operators.js";

/** @type {import("./broadcasting.js").Promotion} */
export const notFloats = (type) => (isFloat(type) ? wrongType() : type);

/** An operator on masks and on whole numbers, which JavaScript would cut to 32 bits.
 * @type {(fn: Fn) => Fn} */
export const bitwise = (fn) => {
  /** @type {Fn} */
  const wide = (x, y) =>
    fn(Math.floor(x / 2 ** 32), Math.floor(y / 2 ** 32)) * 2 ** 32 + (fn(x, y) >>> 0);
  // For masks, the answer by how many of the two hold.
  const answers = [0, fn(0, 1), fn(1, 1)];
  /** @type {import("./broadcasting.js").Loop} */
  const loop = (out, k, end, x, i, s, y, j, t, type) => {
    for (; k < end; i += s, j += t)
      out[k++] = type === NUMPY ? answers[x[i] + y[j]] : wide(x[i], y[j]);
  };
  return arithmetic(wide, notFloats, loop, fn);
};

export const and = bitwise((x, y) => x & y);
export const or = bitwise((x, y) => x | y);
export const xor = bitwise((x, y) => x ^ y);

/** What a shift of `a` by `b` multiplies or divides by.
 * @type {Fn} */
export const shifter = (a, b) => {
  if (isInt(a) && isInt(b) && b >= 0) return pow(2, b);
  const counts = array(b);
  const isWhole = !isFloat(counts.type) && !isFloat(isNumber(a) ? typeOf(a) : array(a).type);
  if (!isWhole || b.type === NUMPY || counts.data.some((n) => n < 0)) stop();
  return pow(2, hasArray(a, b) ? counts : b);
};

/** @type {Fn} */
export const lshift = (a, b) => productOf(a, shifter(a, b));

/** @type {Fn} */
export const rshift = (a, b) => floordiv(a, shifter(a, b));

/** @type {Fn} */
export const invert = (x) => xor(x, x?.type === NUMPY || -1);
