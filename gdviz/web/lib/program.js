/** By the function that starts it: instant navigation brings a new program with each page.
 * @type {WeakMap<Program, ReturnType<Program>>} */
const started = new WeakMap();

/** The functions of the page's translated program, once it is there. */
export function program() {
  const start = window.gdProgram;
  if (start && !started.has(start)) started.set(start, start());
  return started.get(start);
}
