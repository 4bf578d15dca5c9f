import type { Direction, Point, Rect, Size } from '../core/geometry.js';

export const CONTROL_ROLES = [
  'button',
  'link',
  'tab',
  'field',
  'checkbox',
  'radio',
  'switch',
  'slider',
  'picker',
  'option',
] as const;

/**
 * - `alert` is a message that the app marks as urgent, such as a form's error.
 * - `toast` is a message that floats over the screen and goes by itself.
 * - `spinner` is anything that says "loading" without saying how far.
 * - `canvas` is a drawn surface, which only a picture can tell about.
 */
export const CONTENT_ROLES = ['heading', 'text', 'image', 'alert', 'toast', 'spinner', 'canvas'] as const;

/**
 * - A `list` holds `row`s.
 * - A `group` holds things that belong together, such as a label and its amount.
 * - An `area` scrolls.
 */
const CONTAINER_ROLES = ['dialog', 'list', 'row', 'group', 'area'] as const;

export const ROLES = [...CONTROL_ROLES, ...CONTENT_ROLES, ...CONTAINER_ROLES] as const;
export type Role = (typeof ROLES)[number];

/** A browser's inputs that take their value in one form, whatever the locale. */
export const FIELD_TYPES = ['date', 'time', 'datetime-local', 'month', 'number'] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

/** What a device says of one thing on its screen. A flag that does not apply is left out. */
export interface ScreenNode {
  role: Role;
  /** Its text or label, on one line. Empty when it has none. */
  name: string;
  /** What a field holds, a picker shows or a slider is set to. Never a hint, and only bullets in a secure field. */
  value?: string;
  /** A field's placeholder, or what an unnamed control looks like ("heart outline icon"). */
  hint?: string;
  /** The id that the app gave it. */
  id?: string;
  checked?: boolean;
  selected?: boolean;
  disabled?: boolean;
  focused?: boolean;
  secure?: boolean;
  invalid?: boolean;
  type?: FieldType;
  /** The choices of a picker that the device can set without opening it. */
  options?: string[];
  /** On a picker: it is a wheel, which the device turns to a text without knowing its options. */
  isWheel?: boolean;
  /** On a toast, where the app numbers them: another with the same words will have another serial. */
  serial?: string;
  /** A slider's ends, where the device knows them. */
  range?: { min: number; max: number };
  /**
   * On an `area`: where more content lies, and how far it is scrolled if the device knows. With `isGuess`, `more` is
   * where content may lie, and only a scroll that moves nothing shows that there is none.
   */
  scroll?: { more: Direction[]; offset?: Point; isGuess?: boolean };
  /** May reach beyond the screen or its area when only a part shows. */
  bounds: Rect;
  /** Where a finger reaches it. Absent when something lies over it, such as a toast, or too little of it shows. */
  point?: Point;
  children?: ScreenNode[];
}

/** What holds for a screen as a whole. */
interface Circumstances {
  size: Size;
  /** It had not come to rest in the time allowed. */
  moving?: boolean;
  /** Whose it is: a package, a bundle id or an origin. Unset under a prompt or a share sheet of the system. */
  app?: string;
  /** Where the keyboard lies. Its keys are no nodes, and a node under it has no `point`. */
  keyboard?: Rect;
  /** Why there may be more on it than the nodes tell, as a clause: "the app nests its views too deeply". */
  cut?: string;
}

/** What a device reads in one look. */
export interface ScreenSource extends Circumstances {
  nodes: ScreenNode[];
}

export interface Element extends ScreenNode {
  /** Its number on this screen, by which a model names it. */
  ref: number;
  parent?: Element;
  children: Element[];
}

/** What a person can see and touch at one moment. */
export interface Screen extends Circumstances {
  /** The outermost elements. */
  roots: Element[];
  /** Every element in reading order, so that `elements[ref - 1]` has that `ref`. */
  elements: Element[];
}

export function buildScreen({ nodes, ...circumstances }: ScreenSource): Screen {
  const elements: Element[] = [];
  const add = (node: ScreenNode, parent?: Element): Element => {
    // A spread that gains keys takes several times as long, which shows on a large screen.
    const element = Object.assign({}, node) as Element;
    element.ref = elements.push(element);
    element.parent = parent;
    element.children = node.children?.map((child) => add(child, element)) ?? [];
    return element;
  };
  return { ...circumstances, roots: nodes.map((node) => add(node)), elements };
}

/** Every node, in reading order. */
export function flatten(nodes: ScreenNode[]): ScreenNode[] {
  return nodes.flatMap((node) => [node, ...flatten(node.children ?? [])]);
}

export function elementAt(screen: Screen, ref: number): Element | undefined {
  return screen.elements[ref - 1];
}

export function isControl({ role }: { role: Role }): boolean {
  return (CONTROL_ROLES as readonly Role[]).includes(role);
}

export function isContainer({ role }: ScreenNode): boolean {
  return (CONTAINER_ROLES as readonly Role[]).includes(role);
}

/** From its parent outwards. */
export function ancestors(element: Element): Element[] {
  return element.parent ? [element.parent, ...ancestors(element.parent)] : [];
}

/** In reading order, without the element itself. */
export function descendants(element: Element): Element[] {
  return element.children.flatMap((child) => [child, ...descendants(child)]);
}

/** The nearest element of this role around it. */
export function enclosing(element: Element, role: Role): Element | undefined {
  return ancestors(element).find((ancestor) => ancestor.role === role);
}

/** The screen without the toasts that happen to be passing over it. */
export function withoutToasts(screen: Screen): Screen {
  const keep = (elements: Element[]): ScreenNode[] =>
    elements
      .filter(({ role }) => role !== 'toast')
      .map((element) => ({ ...element, children: keep(element.children) }));
  return buildScreen({ ...screen, nodes: keep(screen.roots) });
}
