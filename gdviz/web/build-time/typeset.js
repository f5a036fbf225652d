// KaTeX as gdviz/lesson/typeset.py calls it, in Node.
import katex from "katex";

/** Allow the colour macros and nothing else that writes HTML of its own.
 * @param {import("katex").TrustContext} context */
function trust(context) {
  if (context.command === "\\htmlStyle" && /^color:var\(--gd-\w+\)$/.test(context.style))
    return true;
  // Merely untrusted, it would be published in red.
  throw new katex.ParseError(`${context.command} is not allowed in a formula`);
}

/** @param {string} tex @param {boolean} displayMode @param {string} macros as JSON */
const typeset = (tex, displayMode, macros) =>
  katex.renderToString(tex, { displayMode, macros: JSON.parse(macros), strict: "ignore", trust });

Object.assign(globalThis, { typeset });
