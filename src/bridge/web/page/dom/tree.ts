// The flat tree: the DOM as it is drawn, through shadow roots and slots.
// Nodes are told apart by type and name, because `instanceof` fails on those of another frame.

const closedRoots = new WeakMap<Element, ShadowRoot>();
const styles = new WeakMap<Element, CSSStyleDeclaration>();

export function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}

export function isText(node: Node): node is Text {
  return node.nodeType === Node.TEXT_NODE;
}

function isShadowRoot(node: Node): node is ShadowRoot {
  return node.nodeType === Node.DOCUMENT_FRAGMENT_NODE && 'host' in node;
}

export function isTag<Tag extends keyof HTMLElementTagNameMap>(
  element: Element,
  ...tags: Tag[]
): element is HTMLElementTagNameMap[Tag] {
  return (tags as string[]).includes(element.localName);
}

export function rememberRoot(root: ShadowRoot): void {
  if (root.mode === 'closed') closedRoots.set(root.host, root);
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? closedRoots.get(element);
}

/** The element in whose shadow root this one lives. */
export function hostOf(element: Element): Element | undefined {
  const root = element.getRootNode();
  return isShadowRoot(root) ? root.host : undefined;
}

/** A computed style is live, so one object serves for the element's whole life. */
export function styleOf(element: Element): CSSStyleDeclaration {
  const style = styles.get(element) ?? getComputedStyle(element);
  styles.set(element, style);
  return style;
}

/** Components that imitate slots, as some of Ionic's do, override these properties to hide their own markup. */
function genuine<Key extends 'firstChild' | 'nextSibling' | 'parentNode'>(node: Node, key: Key): Node[Key] {
  return Reflect.get(Node.prototype, key, node);
}

export function childrenOf(element: Element): Node[] {
  if (isTag(element, 'slot'))
    return hostOf(element) ? element.assignedNodes({ flatten: true }) : [...element.childNodes];
  if (isTag(element, 'details') && !element.open) return [...element.querySelectorAll(':scope > summary')];
  const children: Node[][] = [];
  for (let child = genuine(shadowOf(element) ?? element, 'firstChild'); child; child = genuine(child, 'nextSibling')) {
    const slot = isElement(child) && isTag(child, 'slot') ? child : undefined;
    children.push(slot && styleOf(slot).display === 'contents' ? childrenOf(slot) : [child]);
  }
  return children.flat();
}

export function elementsOf(element: Element): Element[] {
  return childrenOf(element).filter(isElement);
}

export function parentOf(node: Element | Text): Element | undefined {
  const parent = node.assignedSlot ?? closedSlotOf(node) ?? genuine(node, 'parentNode');
  if (!parent) return undefined;
  if (isShadowRoot(parent)) return parent.host;
  return isElement(parent) ? parent : (node.ownerDocument.defaultView?.frameElement ?? undefined);
}

function closedSlotOf(node: Element | Text): Element | undefined {
  const root = node.parentElement && closedRoots.get(node.parentElement);
  return root ? [...root.querySelectorAll('slot')].find((slot) => slot.assignedNodes().includes(node)) : undefined;
}

/** The element and all that are around it, from the inside out and across frames. */
export function lineage(element: Element): Element[] {
  const line: Element[] = [];
  for (let at: Element | undefined = element; at; at = parentOf(at)) line.push(at);
  return line;
}

/** Everything inside the element, depth first. It is lazy, so that a search can stop early. */
export function* inside(element: Element, enter: (element: Element) => boolean = () => true): Generator<Node> {
  for (const child of childrenOf(element)) {
    if (isElement(child) && !enter(child)) continue;
    yield child;
    if (isElement(child)) yield* inside(child, enter);
  }
}

export function findInside(element: Element, test: (element: Element) => boolean): Element | undefined {
  for (const node of inside(element)) if (isElement(node) && test(node)) return node;
  return undefined;
}

/** The elements that an attribute such as aria-labelledby lists. */
export function referredBy(element: Element, attribute: string): Element[] {
  const root = element.getRootNode();
  const scope = isShadowRoot(root) ? root : element.ownerDocument;
  const ids = element.getAttribute(attribute)?.match(/\S+/g) ?? [];
  return ids.flatMap((id) => scope.getElementById(id) ?? element.ownerDocument.getElementById(id) ?? []);
}
