// All that the app knows of the switches.

/** @type {WeakMap<Function, Function>} */
const replacements = new WeakMap();

/**
 * Lets a switch `wrap` a function. Until one does, the result behaves as the original.
 * @template {(...args: never[]) => unknown} Fn
 * @param {Fn} original
 * @returns {Fn}
 */
export function hookable(original) {
  /** @param {never[]} args */
  const hooked = (...args) => (replacements.get(hooked) ?? original)(...args);
  replacements.set(hooked, original);
  return /** @type {Fn} */ (hooked);
}

/**
 * @template {Function} Fn
 * @param {Fn} hooked A result of `hookable`.
 * @param {(original: Fn) => NoInfer<Fn>} replace
 */
export function wrap(hooked, replace) {
  const current = replacements.get(hooked);
  if (!current) throw new Error(`The function "${hooked.name}" is not hookable`);
  replacements.set(hooked, replace(/** @type {Fn} */ (current)));
}
