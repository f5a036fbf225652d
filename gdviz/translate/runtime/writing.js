import { raise, stop } from "./errors.js";
import { INT, isFloat, NUMPY, raw, real, typeOf, whole } from "./numbers.js";
import { any, isList, isTuple } from "./sequences.js";
import { ord, text } from "./strings.js";

/** @type {Fn} */
export const str = (x = "") => {
  if (typeof x === "string") return x;
  const type = typeOf(x);
  if (type >= 0)
    return isFloat(type) ? shortest(x) : type & INT ? `${raw(x)}` : raw(x) ? "True" : "False";
  // An error that is not in Python's words goes on its way, and nothing catches it.
  if (x instanceof Error)
    return /** @type {any} */ (x).isWorded ? x.message : raise(Error(x.message));
  return repr(x);
};

/** @type {Fn} */
export const repr = (x) => {
  if (x === null) return "None";
  if (typeof x === "string") return quoted(x);
  if (isList(x)) return `[${x.map(repr).join(", ")}]`;
  if (isTuple(x)) return `(${x.map(repr).join(", ")}${x.length === 1 ? "," : ""})`;
  if (x instanceof Map) return `{${[...x].map((pair) => pair.map(repr).join(": ")).join(", ")}}`;
  const type = typeOf(x);
  if (type < 0 || x.isArray) stop("that as text");
  if (type < NUMPY) return str(x);
  return type & INT ? `np.${isFloat(type) ? "float" : "int"}64(${str(x)})` : `np.${str(x)}_`;
};

/** @type {(x: string) => string} */
export const quoted = (x) => {
  const quote = x.includes("'") && !x.includes('"') ? '"' : "'";
  const escaped = x.replace(/(?! )[\\'\p{C}\p{Z}]/gu, (letter) => {
    if (letter === "'") return quote === letter ? "\\'" : letter;
    if ("\\\t\n\r".includes(letter)) return JSON.stringify(letter).slice(1, -1);
    const hex = ord(letter).toString(16);
    const size = hex.length > 4 ? 2 : hex.length > 2 ? 1 : 0;
    return `\\${"xuU"[size]}${hex.padStart(2 << size, "0")}`;
  });
  return quote + escaped + quote;
};

/** `repr` of a float.
 * @type {Fn} */
export const shortest = (value) => {
  const x = real(value);
  if (!Number.isFinite(x)) return `${x}`.toLowerCase().replace("inity", "");
  if (x && (Math.abs(x) < 1e-4 || Math.abs(x) >= 1e16)) return twoDigits(x.toExponential());
  return Object.is(x, -0) ? "-0.0" : x % 1 ? `${x}` : `${x}.0`;
};

/** Python writes at least two digits of an exponent.
 * @type {(text: string) => string} */
export const twoDigits = (text) => text.replace(/(e.)(.)$/, "$10$2");

/** The format `.2f`. toFixed rounds the exact value, as Python does, but takes exact halves up.
 * @type {(value: any, places: number) => string} */
export const decimals = (value, count) => {
  const [x, places] = [real(value), whole(count)];
  const size = Math.abs(x);
  if (!Number.isFinite(size)) return shortest(x);
  const point = places ? "." : "";
  const isHalf = (size * 2 ** places) % 1 === 0.5;
  const down = isHalf && size.toFixed(places + 1).match(/^(.*[02468])\.?5$/)?.[1];
  const digits = size < 1e21 ? size.toFixed(places) : BigInt(size) + point + "0".repeat(places);
  return (x < 0 || Object.is(x, -0) ? "-" : "") + (down || digits);
};

/** The format `.2e`, for a finite number without a sign. Here too exact halves go to even.
 * @type {(value: any, places: number) => string} */
export const scientific = (value, places) => {
  const half = RegExp(`^((?=[\\d.]{${places ? places + 2 : 1}}\\.?50*e).*[02468])\\.?50*(e.*)`);
  const down = real(value).toExponential(100).match(half);
  return twoDigits(down ? down[1] + down[2] : real(value).toExponential(places));
};
