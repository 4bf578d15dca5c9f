/** @typedef {string | number | false | Markup | Markup[]} Value */

/** HTML whose text has been escaped. Only the `html` tag makes one. */
class Markup {
  /** @param {string} source */
  constructor(source) {
    this.source = source;
  }
}

/**
 * @param {Value} value
 * @returns {string}
 */
function toSource(value) {
  if (value === false) return '';
  if (value instanceof Markup) return value.source;
  if (Array.isArray(value)) return value.map(toSource).join('');
  return String(value).replaceAll(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * A template tag that escapes every value but the results of other `html` templates.
 * @param {TemplateStringsArray} strings
 * @param {Value[]} values
 */
export function html(strings, ...values) {
  return new Markup(String.raw({ raw: strings }, ...values.map(toSource)));
}

/**
 * @param {Element} parent
 * @param {Markup} markup Replaces the children.
 */
export function render(parent, markup) {
  parent.innerHTML = markup.source;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Markup} children
 */
export function create(tag, children) {
  const element = document.createElement(tag);
  render(element, children);
  return element;
}
