// Finds where a code goes: the keys of an on-screen keypad, or a row of boxes with a character each.
import { union, type Rect } from '../core/geometry.js';
import { asciiDigits, normalize } from '../core/text.js';
import { areInLine } from './scattered.js';
import type { Role, ScreenNode } from './screen.js';

export const DIGITS = 10;
/** With fewer, they are more likely the pages of a list than a keypad that lacks some. */
const FEWEST_KEYS = 7;
const FEWEST_BOXES = 3;
/** The likelier first. Not every app marks its keys as buttons. */
const KEY_ROLES: Role[] = ['button', 'link', 'text', 'image'];
/** "2", "2 ABC", "2, A B C", "0 +" or "Digit 2". */
const KEY_LABEL = /^(?:\p{L}+ )?(\p{Nd})(?:[ ,]*[\p{L}+]){0,5}$/u;

export interface Keypad<Node> {
  /** By digit, from "0" to "9" in whichever script they are shown. */
  keys: Map<string, Node>;
  bounds: Rect;
}

function digitOn({ name }: ScreenNode): string | undefined {
  const digit = name.length > 24 ? undefined : KEY_LABEL.exec(normalize(name).trim())?.[1];
  return digit && asciiDigits(digit);
}

/** Keys are alike in role and height and form a grid. A digit that two of them show has no key. */
function keypadOf<Node extends ScreenNode>(first: Node, labelled: Node[]): Keypad<Node> | undefined {
  const alike = labelled.filter(
    ({ role, bounds }) => role === first.role && Math.abs(bounds.height - first.bounds.height) <= bounds.height / 5,
  );
  const keys = new Map<string, Node>();
  for (let digit = 0; digit < DIGITS; digit++) {
    const [key, twin] = alike.filter((node) => digitOn(node) === String(digit));
    if (key && !twin) keys.set(String(digit), key);
  }
  const boxes = [...keys.values()].map(({ bounds }) => bounds);
  const inLine = boxes.filter((box) => areInLine(box, first.bounds));
  const isGrid = inLine.length > 1 && inLine.length < boxes.length;
  return keys.size >= FEWEST_KEYS && isGrid ? { keys, bounds: union(boxes) } : undefined;
}

/** `nodes` are all that a screen has. The keypad may lack a few keys. */
export function findKeypad<Node extends ScreenNode>(nodes: Node[]): Keypad<Node> | undefined {
  const labelled = KEY_ROLES.flatMap((role) => nodes.filter((node) => node.role === role && digitOn(node)));
  // One of each size is enough to start from, and a long list has hundreds.
  const firsts = labelled.filter((node) => ['1', '2', '3', '4'].includes(digitOn(node) ?? '')).slice(0, 4 * DIGITS);
  const pads = firsts.flatMap((first) => keypadOf(first, labelled) ?? []);
  return pads.sort((a, b) => b.keys.size - a.keys.size)[0];
}

/** The keys of a keypad that has all ten. Anything less may be a calendar. */
export function keysAmong<Node extends ScreenNode>(nodes: Node[]): Node[] {
  const keys = [...(findKeypad(nodes)?.keys.values() ?? [])];
  return keys.length === DIGITS ? keys : [];
}

export function isBox({ role, bounds }: ScreenNode): boolean {
  return role === 'field' && bounds.width < 2 * bounds.height;
}

/** Each row of boxes, in reading order. */
export function findBoxRows<Node extends ScreenNode>(nodes: Node[]): Node[][] {
  const boxes = nodes.filter(isBox);
  const rows = boxes.map((box) => boxes.filter(({ bounds }) => areInLine(bounds, box.bounds)));
  return rows.filter((row, at) => row[0] === boxes[at] && row.length >= FEWEST_BOXES);
}

/** What shows a code as it is entered: a mark or a digit for each, and perhaps a gap for each that is to come. */
export function isReadout(text: string): boolean {
  return /^[\p{Nd}•●⬤∙*○◯_\s-]+$/u.test(text);
}
