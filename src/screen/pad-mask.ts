import { union, type Rect } from '../core/geometry.js';
import { isReadout, keysAmong } from './keypad.js';
import { flatten, type ScreenNode } from './screen.js';

/** Kept for the process, because an app that is not reset shows the next test the same keypad. */
let wasEverUsed = false;

export interface PadCover {
  /** The keys and their parts. They are never masked, since the few that were would spell the secret. */
  keys: Set<ScreenNode>;
  /** The keypad as a whole, where a key may still look pressed. */
  bounds: Rect | undefined;
  changes: Map<ScreenNode, Partial<ScreenNode>>;
  /** Those that show digits of the secret. */
  readouts: ScreenNode[];
}

const AT_REST = { focused: undefined, selected: undefined, checked: undefined };

function withoutDigits(text: string): string {
  return isReadout(text) ? text.replace(/\p{Nd}/gu, '•') : text;
}

/** Hides what a keypad tells of a secret that was entered on it. */
export class PadMask {
  #wasUsed: boolean;
  /** The keypad that took the secret has not left the screen since. */
  #isOpen = false;

  constructor(startsClear: boolean) {
    this.#wasUsed = !startsClear && wasEverUsed;
  }

  /** Called before any code is entered on a keypad. */
  noteCode(isSecret: boolean): void {
    this.#isOpen = isSecret;
    if (isSecret) this.#wasUsed = wasEverUsed = true;
  }

  cover(nodes: ScreenNode[]): PadCover {
    const own = keysAmong(nodes);
    const keys = new Set(flatten(own));
    const changes: PadCover['changes'] = new Map();
    const isCovered = nodes.some(({ role }) => role === 'dialog' || role === 'spinner');
    this.#isOpen &&= own.length > 0 || isCovered;
    if (!this.#wasUsed || own.length === 0) return { keys, bounds: undefined, changes, readouts: [] };

    for (const key of keys) changes.set(key, AT_REST);
    const showsDigits = ({ name, value = '' }: ScreenNode) =>
      [name, value].some((text) => withoutDigits(text) !== text);
    const readouts = this.#isOpen ? nodes.filter((node) => !keys.has(node) && showsDigits(node)) : [];
    for (const node of readouts)
      changes.set(node, { name: withoutDigits(node.name), value: node.value && withoutDigits(node.value) });
    return { keys, bounds: union(own.map(({ bounds }) => bounds)), changes, readouts };
  }
}
