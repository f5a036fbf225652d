/** The latest first. @type {[unknown[], unknown][]} */
let kept = [];

/** @param {any} a @param {any} b @returns {boolean} */
const isSame = (a, b) =>
  Array.isArray(a) ? a.length === b?.length && a.every((x, i) => isSame(x, b[i])) : Object.is(a, b);

/** @param {unknown[]} key @param {() => unknown} make */
export default function remembered(key, make) {
  const found = kept.find(([known]) => isSame(known, key)) ?? [key, make()];
  kept = [found, ...kept.filter((each) => each !== found)].slice(0, 16);
  return found[1];
}
