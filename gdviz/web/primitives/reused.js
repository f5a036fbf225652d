// Each twin is bundled alone, so this one has a store of its own.
export { default } from "./remembered.js";
