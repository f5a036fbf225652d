// The runtime gives translated code Python's meanings. Each top-level `export` is one entry, which
// gdviz/web/runtime.mjs minifies alone so that a program carries only the entries it reaches.
//
// None is null, a dict is a Map, and a list is an Array; so are a tuple and a range, but marked.
// numbers.js describes numbers. `undefined` is never a value: looking at it stops the program.
// `np_sum` is `np.sum`; `count$` installs the method `.count` under a name no other script uses.

/** @typedef {(...values: any[]) => any} Fn A function of Python values. */
/** @typedef {number[] | Float64Array} Data */
