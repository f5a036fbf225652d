let last = ["", ""];

/** @param {string} key @param {() => string} make */
export default function remembered(key, make) {
  if (key !== last[0]) last = [key, make()];
  return last[1];
}
