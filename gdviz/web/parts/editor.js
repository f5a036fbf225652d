// Puts prism-code-editor, with Python's colours and indentation, in the place of a plain text box.
import { createEditor } from "prism-code-editor";
import {
  defaultKeymap,
  editHistory,
  editorCommands,
  setIgnoreTab,
} from "prism-code-editor/commands";
import "prism-code-editor/languages/python";
import "prism-code-editor/prism/languages/python";
import { styler } from "../lib/styler.js";

const style = styler(EDITOR_CSS);

/** Replace `plain`, keeping its text, name, selection and focus. Returns the new text box, and a
 * function that marks the line of an error until the next edit.
 * @param {HTMLTextAreaElement} plain
 * @param {() => void} onEdit */
export function enhance(plain, onEdit) {
  const { "Mod+Enter": _runsInstead, ...keymap } = defaultKeymap;
  const { container, textarea, keyCommandMap, lines, on } = createEditor(
    null,
    { language: "python", value: plain.value, tabSize: 4, class: "gd-live" },
    editorCommands(keymap, []),
    editHistory(),
  );
  for (const name of ["aria-label", "aria-describedby", "autocorrect"]) {
    textarea.setAttribute(name, plain.getAttribute(name) ?? "");
  }
  container.translate = false;

  // Tab indents only for someone at work in the editor. It passes through on the way down the
  // page, and again after Esc.
  delete keyCommandMap.Escape;
  textarea.addEventListener("blur", () => setIgnoreTab(true));
  textarea.addEventListener("click", () => setIgnoreTab(false));
  textarea.addEventListener(
    "keydown",
    ({ key }) => key === "Tab" || key === "Shift" || setIgnoreTab(key === "Escape"),
    { capture: true },
  );
  setIgnoreTab(true);

  const focused = document.activeElement === plain;
  const { selectionStart, selectionEnd, selectionDirection } = plain;
  style();
  plain.replaceWith(container);
  if (focused) textarea.focus({ preventScroll: true });
  textarea.setSelectionRange(selectionStart, selectionEnd, selectionDirection);

  /** @param {number} line Counted from 1; 0 for none. */
  function markLine(line) {
    container.querySelector(".gd-failed")?.classList.remove("gd-failed");
    if (line) lines[line]?.classList.add("gd-failed");
  }
  on("update", () => {
    markLine(0);
    onEdit();
  });
  return { textarea, markLine };
}
