// What only some labs need comes in scripts of its own, which put it here.

/** The engines by name, and the typesetter.
 * @type {Record<string, import("./engine.js").Opener> & {typeset?: (html: string) => string}} */
export const extras = Reflect.get(window, "gdLabExtras") ?? {};
Reflect.set(window, "gdLabExtras", extras);
