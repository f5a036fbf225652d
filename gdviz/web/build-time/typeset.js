// KaTeX as gdviz/lesson/typeset.py calls it, in Node.
import katex from "katex";
import "katex/contrib/mhchem";

/** Allow the colour macros and nothing else that writes HTML of its own.
 * @param {import("katex").TrustContext} context */
function trust(context) {
  if (context.command === "\\htmlStyle" && /^color:var\(--gd-\w+\)$/.test(context.style))
    return true;
  // Merely untrusted, it would be published in red.
  throw new katex.ParseError(`${context.command} is not allowed in a formula`);
}

/** @type {import("katex").KatexOptions} */
const OPTIONS = { strict: "ignore", trust };

/** The latest macros, since a page asks for the same ones over and over. */
let known = { key: "", macros: {} };

/** @param {string} json the course's macros @param {string[]} definitions formulas that add to them */
function macrosAfter(json, definitions) {
  const key = JSON.stringify([json, definitions]);
  if (known.key !== key) {
    const macros = JSON.parse(json);
    for (const tex of definitions) {
      // A faulty one is reported when it is typeset itself.
      const lenient = { displayMode: true, globalGroup: true, throwOnError: false };
      katex.renderToString(tex, { ...OPTIONS, ...lenient, macros });
      // KaTeX keeps a formula's tag and colour among the macros.
      for (const name of Object.keys(macros)) if (name.includes("@")) delete macros[name];
    }
    known = { key, macros };
  }
  return { ...known.macros };
}

/** @param {string} tex @param {boolean} displayMode @param {string} macros as JSON
 * @param {string[]} definitions */
const typeset = (tex, displayMode, macros, definitions) =>
  katex.renderToString(tex, { ...OPTIONS, displayMode, macros: macrosAfter(macros, definitions) });

/** Definitions, and units, which MathJax 2 cannot read. */
const ALSO_EXPANDED = ["\\newcommand", "\\renewcommand", "\\providecommand", "\\pu"];

/** Return TeX with these macros written out, and KaTeX's own commands as they are.
 * @param {string} tex @param {string} json the macros @param {string[]} definitions */
function expanded(tex, json, definitions) {
  const macros = macrosAfter(json, [...definitions, tex]);
  let text = "";
  /** Reads the rest of the formula. KaTeX offers no way to expand macros without typesetting, so
   * this is a macro, which it hands its internal MacroExpander. @param {any} expander */
  const readAll = (expander) => {
    let last = "";
    for (let next = expander.future(); next.text !== "EOF"; next = expander.future()) {
      const isOurs = next.text in macros && !/^\\([gex]?def|let)$/.test(last);
      if (!next.noexpand && (isOurs || ALSO_EXPANDED.includes(next.text))) expander.expandOnce();
      else {
        const needsSpace = /^\\[a-z]+$/i.test(last) && /^[a-z]/i.test(next.text);
        last = expander.popToken().text;
        text += needsSpace ? ` ${last}` : last;
      }
    }
    return "";
  };
  katex.renderToString(`\\readAll ${tex}`, {
    strict: "ignore",
    macros: Object.assign(macros, { "\\readAll": readAll }),
  });
  return text;
}

Object.assign(globalThis, { typeset, expanded });
