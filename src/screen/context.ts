import { onOneLine as boxesOnOneLine } from '../core/geometry.js';
import { ancestors, isContainer, type Element, type Screen } from './screen.js';

/** What a person would call the element: its name, or failing that its hint. */
export function labelOf({ name, hint }: Element): string {
  return name || hint || '';
}

/** What a row or a control holds, without the rows nested in it. */
export function contentOf(element: Element): Element[] {
  return element.children.flatMap((child) => (child.role === 'row' ? [] : [child, ...contentOf(child)]));
}

/** The heading that names the screen, or the dialog that is over it. */
export function titleOf(screen: Screen): Element | undefined {
  const dialog = screen.elements.findLast(({ role }) => role === 'dialog');
  return dialog ?? screen.elements.find((element) => element.role === 'heading' && !isInRow(element));
}

export function isInRow(element: Element): boolean {
  return ancestors(element).some(({ role }) => role === 'row');
}

const sections = new WeakMap<Screen, (Element | undefined)[]>();

/** The last heading before the element, those of rows aside. */
export function sectionOf(screen: Screen, element: Element): Element | undefined {
  let headings = sections.get(screen);
  if (!headings) {
    let last: Element | undefined;
    headings = screen.elements.map((each) => {
      const above = last;
      if (each.role === 'heading' && !isInRow(each)) last = each;
      return above;
    });
    sections.set(screen, headings);
  }
  return headings[element.ref - 1];
}

export function onOneLine(a: Element, b: Element): boolean {
  return boxesOnOneLine(a.bounds, b.bounds);
}

function companions(holder: Element, element: Element): Element[] {
  if (holder.role === 'row' || !isContainer(holder)) return [holder, ...contentOf(holder)];
  const direct = holder.children.filter((child) => child !== element && !isContainer(child));
  // In a block of labels and amounts, an amount belongs to the label on its own line and to no other.
  const beside = holder === element.parent ? direct.filter((child) => onOneLine(child, element)) : [];
  return [holder, ...(beside.length || holder.role !== 'group' ? beside : direct)];
}

/** The named elements that share the element's row or group, nearest first. */
export function neighboursOf(element: Element): Element[] {
  const holders = isContainer(element) ? [element, ...ancestors(element)] : ancestors(element);
  const all = new Set(holders.flatMap((holder) => companions(holder, element)));
  return [...all].filter((other) => other !== element && other.name !== '');
}

/** The heading that the element stands under. Unknown in an area that may have scrolled a nearer one out of view. */
export function headingOver(screen: Screen, element: Element): Element | undefined {
  const section = sectionOf(screen, element);
  const scrolled = ancestors(element).find(({ scroll }) => scroll?.more.includes('up'));
  return section && (!scrolled || ancestors(section).includes(scrolled)) ? section : undefined;
}

/** Every text that the element can be said to be "in": its row, its group and its section. */
export function labelsAround(screen: Screen, element: Element): string[] {
  const around = [...neighboursOf(element), headingOver(screen, element)];
  return around.flatMap((other) => (other && other !== element ? [other.name] : []));
}
