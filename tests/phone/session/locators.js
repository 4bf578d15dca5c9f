// Finds nodes. Of the platforms' query languages it knows the plain comparisons, and says so of the rest.
import { DOMParser } from '@xmldom/xmldom';
import xpath from 'xpath';
import { notSimulated } from '../refusal.js';
import { flatten, toXml } from './xml.js';

export function having(attribute, value) {
  return (root) => flatten(root).filter(({ attributes }) => String(attributes[attribute]) === value);
}

export function byXPath(query) {
  return (root) => {
    const document = new DOMParser().parseFromString(toXml(root), 'text/xml');
    const found = new Set(xpath.select(query, document));
    const elements = Array.from(document.getElementsByTagName('*'));
    return flatten(root).filter((_, index) => found.has(elements[index]));
  };
}

function all(tests) {
  return (root) => tests.map((test) => test(root)).reduce((nodes, next) => nodes.filter((it) => next.includes(it)));
}

const SELECTOR_ATTRIBUTES = { className: 'class', description: 'content-desc', resourceId: 'resource-id' };

/** Such as `new UiSelector().className("android.widget.EditText").focused(true)`. */
export function byUiSelector(query) {
  const call = /\.(className|description|resourceId|text|focused|scrollable|checked|enabled)\("?(.*?)"?\)/g;
  if (!/^new UiSelector\(\);?$/.test(query.replace(call, ''))) throw notSimulated(`the selector ${query}`);
  return all([...query.matchAll(call)].map(([, name, value]) => having(SELECTOR_ATTRIBUTES[name] ?? name, value)));
}

/** Such as `type == "XCUIElementTypeButton" AND name == "Add"`. */
export function byPredicate(query) {
  const comparison = (clause) => {
    const [, name, , value] = /^(type|name|label|value) ==? (["'])(.*)\2$/.exec(clause) ?? [];
    if (!name) throw notSimulated(`the predicate ${query}`);
    return having(name, value);
  };
  return all(query.split(/ AND /i).map(comparison));
}
