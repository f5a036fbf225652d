/** What starts a page's translated program. An abridged one names the part that has the `whole`.
 * @typedef {(() => Record<string, (...given: any[]) => any>) & {whole?: `program-${string}`}} Starter */

/** By the function that starts it: instant navigation brings a new program with each page.
 * @type {WeakMap<Starter, ReturnType<Starter>>} */
const started = new WeakMap();

/** The functions of the page's translated program, once it is there. */
export function program() {
  const start = window.gdProgram;
  if (start && !started.has(start)) started.set(start, start());
  return started.get(start);
}
