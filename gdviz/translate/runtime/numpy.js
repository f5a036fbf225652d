// NumPy's functions that make arrays, or work entry by entry. Most others are in ../stand_ins.
import {
  allocate,
  array,
  copied,
  Dimensionless,
  heightOf,
  isArray,
  isMany,
  locked,
  NdArray,
  poured,
  sizeOf,
  toList,
  tooDeep,
  typed,
  view,
  widthOf,
} from "./arrays.js";
import {
  agreed,
  beyondMasks,
  elementwise,
  stretched,
  toFloats,
  toMask,
  unchanged,
} from "./broadcasting.js";
import { bool } from "./comparisons.js";
import { changeable, dict } from "./containers.js";
import { stop, wrongValue } from "./errors.js";
import { method, property } from "./functions.js";
import { fitted } from "./indexing.js";
import {
  cast,
  FLOATS,
  float,
  halfToEven,
  INTS,
  int,
  isBig,
  isFloat,
  isNumber,
  NUMPY,
  NumPyScalar,
  real,
  scalar,
  typeOf,
  whole,
} from "./numbers.js";
import { arithmetic } from "./operators.js";
import { any, fixed, items } from "./sequences.js";

/** The type that `dtype` names, or else `own`.
 * @type {(dtype: any, own?: number) => any} */
export const typeNamed = (dtype = null, own = undefined) => {
  if (dtype === null) return own;
  if (dtype === float || dtype === np_float64) return FLOATS;
  if (dtype === int || dtype === np_int64) return INTS;
  return dtype === bool ? NUMPY : stop();
};

/** @type {Fn} */
export const type_of = (x) => {
  const { type } = array(x);
  return isFloat(type) ? float : type === INTS ? int : bool;
};

/** @type {Fn} */
export const is_packed = (a) => a.down === 1 || a.rows < 2;

/** @type {Fn} */
export const np_array = (x, dtype) => {
  const wanted = typeNamed(dtype);
  const a = array(x, wanted === FLOATS);
  const type = wanted ?? a.type;
  if (!isMany(x)) return new Dimensionless(cast(a.store[0], type), type);
  return a !== x && type === a.type ? a : typed(copied(a), type, a.rows, a.cols);
};

/** @type {Fn} */
export const np_asarray = (x, dtype) =>
  isArray(x) && typeNamed(dtype, x.type) === x.type ? x : np_array(x, dtype);

/** @type {(type: number) => Fn} */
export const converter = (type) => (x) => {
  if (isNumber(x)) return scalar(real(x), type);
  return isMany(x) ? np_asarray(x, type === INTS ? int : float) : stop();
};

export const np_float64 = converter(FLOATS);
export const np_int64 = converter(INTS);

/** @type {Fn} */
export const np_atleast_1d = (x) => (isArray(x) && isNumber(x) ? locked(array(x)) : array(x));

/** Rows and columns, from a number or from a sequence of one or two.
 * @type {(shape: any) => number[]} */
export const extents = (shape) => {
  const sizes = (isMany(shape) ? items(shape) : [shape]).map(whole);
  return sizes.length === 1 || sizes.length === 2 ? sizes : tooDeep();
};

/** @type {Fn} */
export const np_full = (shape, value, dtype) => {
  if (shape.length === 0) return np_array(value, dtype);
  const [rows, cols = -1] = extents(shape).map((size) => (size < 0 ? wrongValue() : size));
  const type = typeNamed(dtype, array(value).type);
  const made = new NdArray(allocate(rows * Math.abs(cols)), type, rows, cols);
  poured(stretched(fitted(value, made, made), rows, cols), made.store, 0);
  return made;
};

/** @type {Fn} */
export const np_arange = (first, end = null, step = 1, dtype = null) => {
  if (end === null) return np_arange(0, first, step, dtype);
  const { data, type } = array([first, end, step, 0]);
  const [start, limit, by] = data;
  const wanted = typeNamed(dtype, type);
  const count = Math.ceil((limit - start) / by);
  if (wanted < type || !Number.isFinite(count)) stop();
  const stride = start + by - start;
  const values = allocate(Math.max(0, count));
  for (let i = 0; i < count; i++) values[i] = i ? start + i * stride : start;
  return typed(values, wanted);
};

/** @type {(a: NdArray) => NdArray} */
export const transposed = (a) =>
  a.cols < 0 ? a : view(a, a.offset, a.cols, a.across, a.rows, a.down);

/** 0 or 1. NumPy's error for any other is both a ValueError and an IndexError.
 * @type {(a: NdArray, axis: any) => number} */
export const axisOf = (a, axis) => (a.cols < 0 ? [0] : [0, 1]).at(whole(axis)) ?? stop();

/** @type {Fn} */
export const np_transpose = (x) =>
  isNumber(x) ? (x instanceof NumPyScalar ? x : np_array(x)) : transposed(array(x));

/** @type {Fn} */
export const np_diagonal = (x) => {
  const a = array(x);
  if (a.cols < 0) wrongValue();
  return locked(view(a, a.offset, Math.min(a.rows, a.cols), a.down + a.across));
};

/** A view where the entries are evenly spaced, as in NumPy, and otherwise a copy.
 * @type {Fn} */
export const np_reshape = (x, shape) => {
  const a = array(x);
  const size = sizeOf(a);
  const sizes = extents(shape);
  const known = sizes.reduce((product, each) => product * (each < 0 ? 1 : each), 1);
  const [rows, cols = -1] = sizes.map((each) => (each < 0 ? size / known : each));
  if (
    rows % 1 ||
    cols % 1 ||
    rows * Math.abs(cols) !== size ||
    sizes.every((n) => n < 0 && cols >= 0)
  )
    wrongValue();
  if (rows === a.rows && cols === a.cols) return view(a, a.offset, rows, a.down, cols, a.across);
  const stride = a.cols > 1 ? a.across : a.down;
  if (a.cols > 1 && a.rows > 1 && a.down !== a.cols * stride)
    return new NdArray(copied(a), a.type, rows, cols);
  return view(a, a.offset, rows, Math.abs(cols) * stride, cols, stride);
};

/** @type {Fn} */
export const np_concatenate = (arrays, axis = 0) => {
  const given = items(arrays).map((part) => (isMany(part) ? array(part) : wrongValue()));
  const isSideways = axisOf(given[0] ?? wrongValue(), axis);
  const parts = isSideways ? given.map(transposed) : given;
  const { cols } = parts[0];
  let [rows, type] = [0, 0];
  for (const part of parts) {
    rows += part.cols === cols ? part.rows : wrongValue();
    type |= part.type;
  }
  const store = allocate(rows * Math.abs(cols));
  let filled = 0;
  for (const part of parts) {
    poured(part, store, filled);
    filled += sizeOf(part);
  }
  const joined = new NdArray(store, type, rows, cols);
  return isSideways ? np_array(transposed(joined)) : joined;
};

/** @type {Fn} */
export const np_where = (...given) => {
  const arrays = given.map((x) => array(x));
  const type = arrays[1].type | arrays[2].type;
  const [height, width] = [heightOf, widthOf].map((length) => arrays.map(length).reduce(agreed));
  const [rows, cols] = arrays.every((a) => a.cols < 0) ? [width, -1] : [height, width];
  const [test, a, b] = arrays.map((x) =>
    sizeOf(x) === 1 || sizeOf(x) === height * width ? x.data : stretched(x, rows, cols).data,
  );
  const [r, s, t] = [test, a, b].map((data) => +(data.length > 1));
  const chosen = allocate(height * width);
  for (let i = 0; i < chosen.length; i++) chosen[i] = test[i * r] !== 0 ? a[i * s] : b[i * t];
  if (given.every(isNumber)) return new Dimensionless(chosen[0], type);
  return new NdArray(chosen, type, rows, cols);
};

/** @type {(fn: Fn, promote: import("./broadcasting.js").Promotion, loop?: import("./broadcasting.js").Loop) => Fn} */
export const pairwise = (fn, promote, loop) => {
  const apply = arithmetic((x, y) => fn(x, y), promote, loop);
  return (a, b) =>
    apply(isNumber(a) && !isBig(a) ? scalar(real(a), typeOf(a) | NUMPY) : array(a), b);
};

export const np_minimum = pairwise(Math.min, unchanged, (out, k, end, x, i, s, y, j, t) => {
  for (; k < end; i += s, j += t) out[k++] = Math.min(x[i], y[j]);
});
export const np_maximum = pairwise(Math.max, unchanged, (out, k, end, x, i, s, y, j, t) => {
  for (; k < end; i += s, j += t) out[k++] = Math.max(x[i], y[j]);
});
export const np_hypot = pairwise(Math.hypot, toFloats);
export const np_arctan2 = pairwise(Math.atan2, toFloats);
export const np_logaddexp = pairwise(
  (x, y) => (x === y ? x + Math.LN2 : Math.max(x, y) + Math.log1p(Math.exp(-Math.abs(x - y)))),
  toFloats,
);

export const np_sign = elementwise((x) => Math.sign(x) + 0, beyondMasks);
export const np_rint = elementwise(halfToEven);
export const np_floor = elementwise(Math.floor, unchanged, (out, x) => {
  for (let i = 0; i < out.length; i++) out[i] = Math.floor(x[i]);
});
export const np_ceil = elementwise(Math.ceil, unchanged);
export const np_sqrt = elementwise(Math.sqrt, toFloats, (out, x) => {
  for (let i = 0; i < out.length; i++) out[i] = Math.sqrt(x[i]);
});
export const np_cbrt = elementwise(Math.cbrt);
export const np_exp = elementwise(Math.exp, toFloats, (out, x) => {
  for (let i = 0; i < out.length; i++) out[i] = Math.exp(x[i]);
});
export const np_expm1 = elementwise(Math.expm1);
export const np_log = elementwise(Math.log, toFloats, (out, x) => {
  for (let i = 0; i < out.length; i++) out[i] = Math.log(x[i]);
});
export const np_log1p = elementwise(Math.log1p);
export const np_log2 = elementwise(Math.log2);
export const np_log10 = elementwise(Math.log10);
export const np_sin = elementwise(Math.sin, toFloats, (out, x) => {
  for (let i = 0; i < out.length; i++) out[i] = Math.sin(x[i]);
});
export const np_cos = elementwise(Math.cos, toFloats, (out, x) => {
  for (let i = 0; i < out.length; i++) out[i] = Math.cos(x[i]);
});
export const np_tan = elementwise(Math.tan);
export const np_arcsin = elementwise(Math.asin);
export const np_arccos = elementwise(Math.acos);
export const np_arctan = elementwise(Math.atan);
export const np_sinh = elementwise(Math.sinh);
export const np_cosh = elementwise(Math.cosh);
export const np_tanh = elementwise(Math.tanh, toFloats, (out, x) => {
  for (let i = 0; i < out.length; i++) out[i] = Math.tanh(x[i]);
});
export const np_isfinite = elementwise(Number.isFinite, toMask, (out, x) => {
  for (let i = 0; i < out.length; i++) out[i] = +Number.isFinite(x[i]);
});
export const np_isnan = elementwise(Number.isNaN, toMask, (out, x) => {
  for (let i = 0; i < out.length; i++) out[i] = +Number.isNaN(x[i]);
});
export const np_isinf = elementwise((x) => Math.abs(x) === Infinity, toMask);

/** @type {Fn} */
export const np_shape = (x) => {
  if (isNumber(x)) return fixed([]);
  const { rows, cols } = array(x);
  return fixed(cols < 0 ? [rows] : [rows, cols]);
};

/** @type {Fn} */
export const np_ndim = (x) => (isNumber(x) ? 0 : array(x).cols < 0 ? 1 : 2);

/** @type {Fn} */
export const np_size = (x) => sizeOf(array(x));

/** The types that have an array's attributes, since NumPy's scalars have them too. */
export const NUMERIC = [NdArray, NumPyScalar];

export const shape$ = property("shape$", NUMERIC, np_shape);
export const ndim$ = property("ndim$", NUMERIC, np_ndim);
export const size$ = property("size$", NUMERIC, np_size);
export const T$ = property("T$", NUMERIC, np_transpose);
export const tolist$ = method("tolist$", NUMERIC, toList);

/** @type {Fn} */
export const astype = (x, dtype) =>
  isArray(x) ? np_array(x, dtype) : scalar(x.value, typeNamed(dtype, x.type));

export const astype$ = method("astype$", NUMERIC, astype, "dtype");

export const copy$ = method("copy$", [...NUMERIC, Array, Map], (x) =>
  x instanceof Map ? dict(x) : Array.isArray(x) ? changeable(x).slice() : astype(x),
);
