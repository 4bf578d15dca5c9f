// Enters a code a character at a time. Its looks are not masked, so none of them leaves this file, and no message
// depends on which characters the code has.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Touchable } from '../bridge/device.js';
import { GoalFailedError } from '../core/errors.js';
import { union, type Rect } from '../core/geometry.js';
import { asciiDigits } from '../core/text.js';
import { DIGITS, findBoxRows, findKeypad } from '../screen/keypad.js';
import { countsIn, digitsTaken, textsBesideKeys } from '../screen/progress.js';
import { flatten, type Element, type Screen, type ScreenNode } from '../screen/screen.js';
import type { Operator } from './operator.js';
import { Refusal } from './refusal.js';

/**
 * Milliseconds. Two taps within 300 are a double tap. The gap follows every key, or the step's duration would tell
 * whether a digit is repeated.
 */
const WAIT = { gap: 350, rest: 1000, sign: 3000, poll: 50 };

export const NO_CODE_INPUT = 'There is no keypad, and no row of boxes for a code. A single field takes "type"';

/** Where a code goes. `boxes` is empty for a keypad. */
export interface CodeInput {
  bounds: Rect;
  boxes: Element[];
}

function isTouchable(node: ScreenNode | undefined): node is Touchable {
  return node?.point !== undefined && !node.disabled;
}

/** Boxes beside a keypad only show what its keys enter. Of several rows, the first with room is next. */
export function codeInputOn({ elements }: Screen): CodeInput | undefined {
  const pad = findKeypad(elements);
  const rows = findBoxRows(elements);
  if (pad && (pad.keys.size === DIGITS || rows.length === 0)) return { bounds: pad.bounds, boxes: [] };
  const boxes = rows.find((row) => row.some(({ value }) => !value)) ?? rows[0];
  return boxes && { bounds: union(boxes.map(({ bounds }) => bounds)), boxes };
}

function usableKeys(nodes: ScreenNode[]): Map<string, Touchable> {
  const keys = [...(findKeypad(nodes)?.keys ?? [])];
  return new Map(keys.flatMap(([digit, key]) => (isTouchable(key) ? [[digit, key] as const] : [])));
}

export function isReadyForCode(screen: Screen): boolean {
  const input = codeInputOn(screen);
  return input !== undefined && (isTouchable(input.boxes[0]) || usableKeys(screen.elements).size === DIGITS);
}

/** Looks until the test holds, and gives up with undefined. Another app's screen counts as an empty one. */
async function lookUntil(
  operator: Operator,
  test: (nodes: ScreenNode[]) => boolean,
): Promise<ScreenNode[] | undefined> {
  const deadline = performance.now() + WAIT.sign;
  for (; ; await sleep(WAIT.poll)) {
    const isLast = performance.now() > deadline;
    const { nodes, app } = await operator.send((device) => device.look(WAIT.rest));
    const all = app === operator.screen.app ? flatten(nodes) : [];
    if (test(all)) return all;
    if (isLast) return undefined;
  }
}

/** It is no refusal, after which a model could try again: that would add to what the app has, and use up an attempt. */
function brokeOff(what: string): GoalFailedError {
  return new GoalFailedError(`${what} Nothing more was entered, so that no wrong code is submitted.`, {
    suspect: 'app',
  });
}

async function tapKeys(operator: Operator, digits: string[]): Promise<void> {
  const hasKeys = (nodes: ScreenNode[]) => usableKeys(nodes).size === DIGITS;
  let nodes = await lookUntil(operator, hasKeys);
  const start = countsIn(textsBesideKeys(nodes ?? []));
  let isCounting = false;
  for (const [at, digit] of digits.entries()) {
    const key = usableKeys(nodes ?? []).get(digit);
    if (!nodes || !key) throw brokeOff(`The keypad was gone or out of reach after ${at} of the code's digits.`);
    const before = textsBesideKeys(nodes).join('\n');
    await operator.send((device) => device.tap(key.point));
    await sleep(WAIT.gap);
    const wasTaken = (now: ScreenNode[]) => {
      const texts = textsBesideKeys(now);
      // The last digit may submit the code, and then anything can follow.
      if (at === digits.length - 1) return !isCounting || texts.join('\n') !== before;
      const taken = hasKeys(now) ? digitsTaken(start, countsIn(texts), at + 1) : undefined;
      isCounting ||= taken !== undefined;
      return !isCounting || !hasKeys(now) || taken === at + 1;
    };
    nodes = await lookUntil(operator, wasTaken);
    if (!nodes) throw brokeOff(`The keypad dropped a digit: it does not show ${at + 1} after as many taps.`);
    if (at < digits.length - 1 && !hasKeys(nodes)) nodes = await lookUntil(operator, hasKeys);
  }
}

async function fillBoxes(operator: Operator, boxes: Element[], characters: string[]): Promise<void> {
  const place = findBoxRows(operator.screen.elements).findIndex(([first]) => first === boxes[0]);
  const rowIn = (nodes: ScreenNode[] | undefined) => findBoxRows(nodes ?? [])[place] ?? [];
  const write = async (at: number, text: string) => {
    const box = rowIn(await lookUntil(operator, (nodes) => isTouchable(rowIn(nodes)[at])))[at];
    if (!isTouchable(box)) throw brokeOff(`Box ${at + 1} of the code was gone or out of reach.`);
    await operator.send((device) => device.type(box, text));
  };
  // With an old code in them, the first new character would complete the boxes and submit them.
  for (const box of boxes.toReversed()) if (box.value) await write(boxes.indexOf(box), '');
  for (const [at, character] of characters.entries()) {
    await write(at, character);
    // After the last, the boxes may be gone or empty again. The step's effect says whether it was taken.
    const isHeld = (nodes: ScreenNode[]) => rowIn(nodes).filter(({ value }) => value).length > at;
    if (at < characters.length - 1 && !(await lookUntil(operator, isHeld)))
      throw brokeOff(`Box ${at + 1} of the code dropped its character.`);
  }
}

/** Spaces and hyphens only group a code. */
export async function enterCode(operator: Operator, code: string): Promise<void> {
  const input = codeInputOn(operator.screen);
  if (!input) throw new Refusal(NO_CODE_INPUT);
  const characters = Array.from(code.replace(/[\s-]/g, ''));
  const { boxes } = input;
  if (boxes.length) {
    if (boxes.length !== characters.length)
      throw new Refusal(`There are ${boxes.length} boxes, and the code has another number of characters`);
    return fillBoxes(operator, boxes, characters);
  }
  const digits = characters.map(asciiDigits);
  if (!/^\d+$/.test(digits.join(''))) throw new Refusal('A keypad takes only digits, and the code is not made of them');
  // All ten are asked for, since to miss a key only when the code needs it would tell that digit.
  const { size } = usableKeys(operator.screen.elements);
  if (size < DIGITS) throw new Refusal(`Only ${size} of the keypad's ten digits have a key that can be tapped`);
  return tapKeys(operator, digits);
}
