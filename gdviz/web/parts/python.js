// The browser's Python: `start` for labs, and `run` for editable code.
export { run } from "../code/programs.js";
export { start } from "../code/service.js";
