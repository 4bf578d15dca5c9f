import type { Browser } from 'webdriverio';
import type { Role } from '../../../screen/screen.js';
import { find, patternOf, TIMEOUT, type Match, type Target, type Text } from './shared.js';

/** A CSS selector for each role. */
export const ROLES: Record<Role, string> = {
  button: 'button, summary, [role=button], [role=menuitem], input[type=submit], input[type=button], [onclick]',
  link: 'a[href], [role=link]',
  tab: '[role=tab]',
  field: 'input:not([type=checkbox], [type=radio], [type=range], [type=submit]), textarea, [contenteditable]',
  checkbox: 'input[type=checkbox], [role=checkbox]',
  radio: 'input[type=radio], [role=radio]',
  switch: 'input[type=checkbox], [role=switch]',
  slider: 'input[type=range], [role=slider]',
  picker: 'select, [role=combobox], [aria-haspopup]',
  option: '[role=option], [role=radio], [role=menuitem], input[type=radio]',
  heading: 'h1, h2, h3, h4, h5, h6, legend, caption, [role=heading], [class*=title]',
  text: '*',
  image: 'img, [role=img]',
  alert: '[role=alert], [aria-live=assertive]',
  toast: '[role=status], [role=alert], [aria-live], [class*=toast], [class*=snackbar]',
  spinner: 'progress, [role=progressbar], [class*=spinner]',
  canvas: 'canvas, video',
  dialog: 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]',
  list: 'ul, ol, table, [role=list]',
  row: 'li, tr, article, [role=row], [role=listitem]',
  group: 'fieldset, section, [role=group]',
  area: 'main, section, [role=region]',
};

type Query = Omit<Target, 'name' | 'in' | 'value'> & { name?: string; in: string[]; value?: string };

/** Runs in the page. No CSS selector or XPath reaches into shadow DOM, so this walks the tree as it is drawn. */
export function search(query: Query, roles: Record<Role, string>) {
  const parents = new Map<Node, Element>();
  // Some component libraries replace childNodes with one that hides a component's own parts.
  const nodesIn = (element: Element): Node[] =>
    element instanceof HTMLSlotElement
      ? element.assignedNodes({ flatten: true })
      : [...Reflect.get(Node.prototype, 'childNodes', element.shadowRoot ?? element)];
  const isDrawn = (node: Node): node is Element =>
    node instanceof Element && getComputedStyle(node).display !== 'none' && !node.matches('style, script');
  const tree = (element: Element): Element[] => [
    element,
    ...nodesIn(element)
      .filter(isDrawn)
      .flatMap((child) => (parents.set(child, element), tree(child))),
  ];
  const around = (element?: Element): Element[] => (element ? [element, ...around(parents.get(element))] : []);
  const tidy = (text?: string | null) => (text ?? '').replace(/[‘’]/g, "'").replace(/\s+/g, ' ').trim();
  const rawText = (node: Node): string =>
    node instanceof Text ? node.data : isDrawn(node) ? nodesIn(node).map(rawText).join('') : '';
  const textOf = (node: Node) => tidy(rawText(node));
  const hasText = (element: Element) => nodesIn(element).some((node) => node instanceof Text && tidy(node.data));
  const textsIn = (element: Element) => tree(element).filter(hasText).map(textOf);
  const fits = (pattern: string, texts: string[]) => texts.some((text) => new RegExp(pattern, 'iu').test(text));
  const isShown = (element: Element): boolean =>
    getComputedStyle(element).display === 'contents'
      ? around(element).slice(1, 2).every(isShown)
      : element.checkVisibility({ visibilityProperty: true }) && element.getBoundingClientRect().width > 0;

  const namesOf = (element: Element & { labels?: Iterable<Element> | null }) => {
    if (query.role === 'text') return [textOf(element)];
    const root = element.getRootNode() as Document;
    const ids = element.getAttribute('aria-labelledby')?.split(' ') ?? [];
    const labels = [...ids.flatMap((id) => root.getElementById(id) ?? []), ...(element.labels ?? [])];
    const said = ['aria-label', 'placeholder', 'alt', 'title'].map((name) => tidy(element.getAttribute(name)));
    if (element.matches('input[type=submit], input[type=button]')) said.push(tidy(element.getAttribute('value')));
    const parts = query.role === 'picker' ? (said[0]?.split(', ') ?? []) : [];
    return [...textsIn(element), textOf(element), ...labels.flatMap(textsIn), ...said, ...parts].filter(Boolean);
  };
  const valueOf = (element: Element & { value?: unknown; type?: string }) => {
    if (element instanceof HTMLSelectElement) return tidy(element.selectedOptions[0]?.label);
    if (query.role === 'picker') return textOf(element) || tidy(element.ariaLabel?.split(', ').slice(1).join(', '));
    const value = element.ariaValueNow ?? (typeof element.value === 'string' ? element.value : textOf(element));
    return element.type === 'password' ? '•'.repeat(value.length) : tidy(value);
  };
  const hasState = (element: Element, state: string) =>
    element.getAttribute(`aria-${state}`) === 'true' || Reflect.get(element, state) === true;
  const hasId = (element: Element) =>
    ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'id'].some((key) => element.getAttribute(key) === query.id);

  const page = tree(document.body).filter(isShown);
  const rowOf = (element: Element) => around(element).find((outer) => outer.matches(roles.row));
  const textsAround = (element: Element) => {
    const group = rowOf(element) ?? around(element).find((outer) => textOf(outer) !== textOf(element));
    const above = page.slice(0, page.indexOf(element));
    const heading = above.findLast((each) => each.matches(roles.heading) && textOf(each) && !rowOf(each));
    return [group, heading].flatMap((each) => (each ? textsIn(each) : []));
  };
  const isInPlace = (row: Element | undefined, place: number) => {
    const rows = page.filter((each) => each.matches(roles.row) && row && parents.get(each) === parents.get(row));
    return row !== undefined && rows.at(place > 0 ? place - 1 : place) === row;
  };

  const dialog = query.role === 'toast' ? undefined : page.findLast((each) => each.matches(roles.dialog));
  const inFront = page.filter((each) => !dialog || around(each).includes(dialog));
  const hasRole = (each: Element) => (query.role === 'text' ? hasText(each) : each.matches(roles[query.role]));
  // An id is often on a component, and the control within it.
  const candidates = query.id
    ? inFront.filter(hasId).map((holder) => tree(holder).find(hasRole) ?? holder)
    : inFront.filter(hasRole);
  const found = candidates.filter(
    (each) =>
      (query.name === undefined || fits(query.name, namesOf(each))) &&
      (query.value === undefined || fits(query.value, [valueOf(each)])) &&
      (query.position === undefined || isInPlace(rowOf(each), query.position)) &&
      query.in.every((text) => fits(text, textsAround(each))) &&
      (['checked', 'selected', 'disabled', 'invalid'] as const).every(
        (state) => query[state] === undefined || query[state] === hasState(each, state),
      ),
  );
  // A click on a control in shadow DOM lands on the component that draws it.
  const touchable = (each: Element) => {
    const root = each.getRootNode();
    const isWrapper = root instanceof ShadowRoot && root.host.clientHeight < 2 * each.clientHeight;
    return isWrapper && ['button', 'link', 'tab', 'picker'].includes(query.role) ? root.host : each;
  };
  return found
    .filter((each) => !found.some((inner) => inner !== each && around(inner).includes(each)))
    .map((each) => ({
      element: touchable(each),
      name: namesOf(each).find((name) => query.name && fits(query.name, [name])) ?? textOf(each),
      value: valueOf(each),
      isInRow: rowOf(each) !== undefined,
    }));
}

export async function all(browser: Browser, target: Target): Promise<Match[]> {
  const source = (text?: Text) => (text === undefined ? undefined : patternOf(text).source);
  const query = {
    ...target,
    name: source(target.name),
    value: source(target.value),
    in: (target.in ?? []).map(source),
  };
  const found = await browser.execute(search, JSON.parse(JSON.stringify(query)) as Query, ROLES);
  return found.map(({ element, name, value, isInRow }) => ({
    element: () => browser.$(element as HTMLElement).getElement(),
    name: async () => name,
    value: async () => value,
    isInRow: async () => isInRow,
  }));
}

/** All that can show these words. What is typed in a field does not count. */
export function saying(words: Text): Target[] {
  const named = (['text', 'button', 'link', 'image'] as const).map((role) => ({ role, name: words }));
  return [...named, { role: 'picker', value: words }];
}

/** Brings the element into view, and waits until it has stopped moving. */
export async function reach(element: WebdriverIO.Element): Promise<void> {
  await element.execute((each) => each.scrollIntoView({ block: 'center', behavior: 'instant' }));
  let last = '';
  const isStill = async () => last === (last = JSON.stringify(await element.getLocation()));
  await element.waitUntil(isStill, { timeout: TIMEOUT, interval: 50 });
}

/** Scrolls the area in the middle of the screen, so that a long list loads its rows. Says whether it moved. */
export async function scroll(browser: Browser, direction: 'up' | 'down'): Promise<boolean> {
  const hasMoved = await browser.execute(
    (sign) => {
      const hits = (root: Document | ShadowRoot): Element[] =>
        root
          .elementsFromPoint(innerWidth / 2, innerHeight / 2)
          .filter((each) => each.getRootNode() === root)
          .flatMap((each) => [...(each.shadowRoot ? hits(each.shadowRoot) : []), each]);
      return hits(document).some((area) => {
        const before = area.scrollTop;
        area.scrollBy({ top: sign * 0.8 * area.clientHeight, behavior: 'instant' });
        return area.scrollTop !== before;
      });
    },
    direction === 'down' ? 1 : -1,
  );
  if (hasMoved) await browser.pause(300);
  return hasMoved;
}

export async function choose(browser: Browser, picker: WebdriverIO.Element, option: string): Promise<void> {
  if ((await picker.getTagName()) === 'select') return picker.selectByVisibleText(option);
  await picker.click();
  await (await find(browser, { role: 'option', name: option })).click();
}

/** A browser's date or time input takes keys in the order of its locale, so it is given its value, such as 2027-01-31. */
export async function fillDate(field: WebdriverIO.Element, value: string): Promise<void> {
  if (!/date|time|month/.test((await field.getAttribute('type')) ?? '')) return field.setValue(value);
  await field.execute((input, text) => {
    // React notices only what goes through the prototype's setter.
    Reflect.set(HTMLInputElement.prototype, 'value', text, input);
    for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  }, value);
  if ((await field.getValue()) !== value) throw new Error(`The field did not take ${value}`);
}

/** Presses arrow keys until the slider is at the value, or has passed it. */
export async function slide(browser: Browser, slider: WebdriverIO.Element, value: string): Promise<void> {
  const now = () => slider.execute((each) => Number(each.ariaValueNow ?? Reflect.get(each, 'value')));
  await slider.execute((each) => each.focus());
  let [last, at] = [Number.NaN, await now()];
  const way = Math.sign(Number(value) - at);
  while (at !== last && way * (Number(value) - at) > 0) {
    await browser.keys(way > 0 ? 'ArrowRight' : 'ArrowLeft');
    await browser.pause(50);
    [last, at] = [at, await now()];
  }
}
