// What only some labs need comes in scripts of its own, which put it here.

window.gdLabExtras ??= {};

/** The engines by name, and the typesetter. */
export const extras = window.gdLabExtras;
