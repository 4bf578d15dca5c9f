// Which children of an element are the rows of a list. This asks the DOM and never the viewport,
// so that the answer is the same at every scroll position.
import { union } from '../../../../core/geometry.js';
import { boxOf, isDrawn, isHidden } from '../dom/boxes.js';
import { inside, isElement, isTag, isText, styleOf } from '../dom/tree.js';
import { ariaRole, named } from '../dom/words.js';
import type { Draft } from './draft.js';
import { idOf } from './ids.js';
import { textOf } from './labels.js';

const LIST_ROLES = new Set(['list', 'table', 'grid', 'treegrid', 'feed']);
const ROW_ROLES = new Set(['listitem', 'row']);
const ROW_TAGS = /^(div|article|section|a|button|figure|details|label|.+-.+)$/;

const CONTROL_TAGS = /-(button|select|input|textarea|toggle|checkbox|radio|range|chip)$/;

const namedRow = named('item|card|tile|entry|result|item-sliding');
const namedList = named('list|items|results|feed|cards|rows');
const namedFurniture = named(
  'toolbar|bar|header|footer|page|screen|view|tab|tab-button|segment-button|buttons|content|list|group|divider|overlay|modal|toast',
);

function isList(element: Element): boolean {
  const role = ariaRole(element);
  return role ? LIST_ROLES.has(role) : isTag(element, 'ul', 'ol', 'menu', 'table');
}

export function isDeclaredRow(element: Element): boolean {
  const role = ariaRole(element);
  if (role) return ROW_ROLES.has(role);
  // Column titles are no row of data.
  return isTag(element, 'li') || (isTag(element, 'tr') && element.querySelector(':scope > td') !== null);
}

/** Maps each child that is a row to all the rows of its list. */
export function rowsAmong(children: Element[], parent: Element): Map<Element, Element[]> {
  const rows = new Map<Element, Element[]>();
  for (const list of listsAmong(children, parent)) for (const row of list) rows.set(row, list);
  return rows;
}

function listsAmong(children: Element[], parent: Element): Element[][] {
  if (children.some(isDeclaredRow)) return [children.filter((child) => isDeclaredRow(child) || namedRow(child))];
  // Terms and their values look alike, but each pair says something else.
  if (isTag(parent, 'dl')) return [];
  const runs = runsOf(children.filter(({ localName }) => ROW_TAGS.test(localName) && !CONTROL_TAGS.test(localName)));
  return runs.filter((run) => isRunOfRows(run, parent));
}

/** Like siblings belong together even when a heading or an advertisement comes between them. */
function runsOf(siblings: Element[]): Element[][] {
  const runs: Element[][] = [];
  for (const sibling of siblings) {
    const run = runs.slice(-3).findLast((each) => areAlike(unwrapped(each.at(-1) ?? sibling), unwrapped(sibling)));
    if (run) run.push(sibling);
    else runs.push([sibling]);
  }
  return runs;
}

/** Bare wrappers all look alike, so it is what they hold that counts. */
function unwrapped(element: Element): Element {
  const only = element.childElementCount === 1 ? element.firstElementChild : null;
  const isBare = isTag(element, 'div') && !element.className && !element.hasAttribute('role');
  return only && isBare ? unwrapped(only) : element;
}

function areAlike(a: Element, b: Element): boolean {
  if (a.localName !== b.localName) return false;
  if (a.localName.includes('-')) return true;
  if (a.className && a.className === b.className && a.childElementCount === b.childElementCount) return true;
  if (!mostlyShared([...a.classList], [...b.classList])) return false;
  return a.className ? mostlyShared(shapeOf(a), shapeOf(b)) : shapeOf(a).join() === shapeOf(b).join();
}

function shapeOf(element: Element): string[] {
  return [...element.children].map((child) => `${child.localName}.${child.classList[0] ?? ''}`);
}

function mostlyShared(a: string[], b: string[]): boolean {
  const all = new Set([...a, ...b]);
  return [...all].filter((each) => a.includes(each) && b.includes(each)).length * 2 >= all.size;
}

function isRunOfRows(run: Element[], parent: Element): boolean {
  const [first] = run;
  if (!first || !['', 'button', 'link', 'article', 'group'].includes(ariaRole(first))) return false;
  const inList = isList(parent) || namedList(parent);
  const calledRow = namedRow(first) || isTag(first, 'article');
  if (!inList && !calledRow && run.length < 2) return false;
  if (!calledRow && namedFurniture(first)) return false;
  const samples = run
    .slice(0, 3)
    .filter((row) => !isHidden(row) && styleOf(row).display !== 'inline')
    .map(contentOf);
  // Fields under their labels make a form, however alike they look.
  if (samples.length === 0 || samples.some(({ page, fields, things }) => page || (fields > 0 && things - fields < 3)))
    return false;
  if (samples.some(({ things }) => things >= 2)) return inList || calledRow || samples.length >= 2;
  if (isTag(first, 'button', 'a', 'label') || samples.some(({ things }) => things === 0)) return false;
  return inList || (run.length >= 3 && (calledRow || isStacked(run)));
}

function isStacked([first, second]: Element[]): boolean {
  if (!first?.className || !second) return false;
  return second.getBoundingClientRect().top >= first.getBoundingClientRect().bottom - 1;
}

/** A rough count of what a row would hold. It stops early, since a row holds few things. */
function contentOf(row: Element): { things: number; fields: number; page: boolean } {
  const content = { things: 0, fields: 0, page: false };
  for (const node of inside(row, (part) => !isHidden(part))) {
    if (content.things > 12) break;
    if (isText(node) && node.data.trim()) content.things++;
    if (!isElement(node)) continue;
    content.page ||= isTag(node, 'h1', 'main') || node.matches('input[type=password]');
    if (node.matches('input:not([type=checkbox], [type=radio]), textarea, select')) content.fields++;
    if (isTag(node, 'input', 'textarea', 'select', 'img') || (isTag(node, 'button') && !textOf(node))) content.things++;
  }
  return content;
}

export function listOf(rows: Element[], parent: Element): Omit<Draft, 'clip' | 'children'> {
  const ends = [rows.find(isDrawn), rows.findLast(isDrawn)].flatMap((row) => (row ? boxOf(row) : []));
  const id = idOf(parent.localName === 'tbody' ? (parent.parentElement ?? parent) : parent);
  const bounds = ends.length > 0 ? union(ends) : boxOf(parent);
  return { role: 'list', name: '', id, element: parent, bounds, length: rows.length };
}
