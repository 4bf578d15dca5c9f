// Reads the document as the widgets that a native app of the same design would be built from.
//
// A widget is { kind, key, rect, id?, label?, children?, ... }, and knows of no platform.
import { CONTROLS } from './controls.js';
import { childrenOf, keyOf, rectOf, tidy } from './dom.js';
import { scrollOf, scrolls } from './scrolling.js';

/** The elements that hold others, by selector. The first match wins. */
const CONTAINERS = [
  ['ion-toast, [data-toast]', 'toast'],
  ['ion-action-sheet, [data-sheet=actions]', 'actions'],
  ['ion-modal, ion-popover, [data-sheet]', 'sheet'],
  ['ion-alert, ion-loading, dialog, [role=dialog], [role=alertdialog]', 'dialog'],
  ['[data-webview]', 'webview'],
  ['ion-header, header', 'toolbar'],
  ['ion-tab-bar, [role=tablist]', 'tabs'],
  ['ion-tab-button, [role=tab]', 'tab'],
  ['ion-button, ion-item-option, ion-fab-button, button, a[href], summary, [role=button]', 'button'],
  ['ion-list, ul:not(ion-card *), ol, [role=list]', 'list'],
  ['ion-item-sliding, ion-item:not(ion-item-sliding *), ion-card, li:not(ion-card *), [role=listitem]', 'row'],
  ['ion-content', 'scroller'],
];
const OVERLAYS = new Set(['toast', 'actions', 'sheet', 'dialog']);
/** The part of an Ionic overlay that is seen. The overlay itself fills the screen. */
const PANEL = '.toast-wrapper, .alert-wrapper, .action-sheet-container, .modal-wrapper, .popover-content';
/** The title of a row is no heading in a native list. */
const HEADING = ':is(h1, h2, h3, ion-title, [role=heading]):not(:is(ion-item, ion-card, li, button) *)';
const KNOWN = [...CONTROLS, ...CONTAINERS].map(([selector]) => selector).join();
const UNSEEN = 'script, style, template, ion-backdrop, ion-ripple-effect, [class*=ion-cloned]';

export function readWidgets() {
  const overlays = [];
  const content = document.body ? readChildren(document.body, overlays) : [];
  return { content: withPageScroller(content), overlays };
}

/** A plain page scrolls as a whole, under its bars. */
function withPageScroller(widgets) {
  if (document.querySelector('ion-app')) return widgets;
  const isBar = ({ kind, isPinned }) => isPinned && (kind === 'toolbar' || kind === 'tabs');
  const [toolbar, tabs] = ['toolbar', 'tabs'].map((kind) => widgets.find((it) => isBar(it) && it.kind === kind));
  const y = toolbar ? toolbar.rect.y + toolbar.rect.height : 0;
  const page = document.documentElement;
  const scroller = {
    kind: 'scroller',
    key: keyOf(page),
    rect: { x: 0, y, width: innerWidth, height: (tabs?.rect.y ?? innerHeight) - y },
    scroll: scrollOf(document.scrollingElement ?? page),
    children: widgets.filter((widget) => !isBar(widget) && !widget.isFixed),
  };
  return [toolbar, scroller, tabs, ...widgets.filter((widget) => !isBar(widget) && widget.isFixed)].filter(Boolean);
}

function readChildren(parent, overlays) {
  const widgets = [];
  let run = [];
  for (const node of childrenOf(parent)) {
    if (isWords(node)) run.push(node);
    else if (node instanceof Element) {
      widgets.push(...readText(run, parent), ...readElement(node, overlays));
      run = [];
    }
  }
  return [...widgets, ...readText(run, parent)];
}

/** Whether a node flows into the text around it, as a span of one label does. */
function isWords(node) {
  if (!(node instanceof Element)) return node instanceof Text;
  if (node.id || node.shadowRoot?.querySelector(KNOWN) || node.matches(KNOWN)) return false;
  return getComputedStyle(node).display === 'inline' && !node.querySelector(`${KNOWN}, div, p, h1, h2, h3`);
}

function readText(run, parent) {
  const text = tidy(run.map((node) => (node.localName === 'br' ? ' ' : node.textContent)).join(''));
  if (!text) return [];
  const range = document.createRange();
  range.setStartBefore(run[0]);
  range.setEndAfter(run.at(-1));
  const [isHeading, isUrgent] = [HEADING, '[role=alert]'].map((selector) => !!parent.closest(selector));
  return [{ kind: 'text', key: keyOf(run[0]), text, rect: rectOf(range), isHeading, isUrgent }];
}

function readElement(element, overlays) {
  const style = getComputedStyle(element);
  const isHidden = style.display === 'none' || style.visibility === 'hidden' || style.opacity === '0';
  if (isHidden || element.matches(UNSEEN)) return [];
  if (style.display === 'contents' && !element.matches(KNOWN)) return readChildren(element, overlays);

  const control = CONTROLS.find(([selector]) => element.matches(selector));
  const widget = { ...basics(element, style), ...(control ? control[1](element) : container(element, overlays)) };
  if (widget.kind === 'group' && scrolls(element, style)) Object.assign(widget, scroller(element));
  if (widget.kind === 'list' && scrolls(element, style)) widget.scroll = scrollOf(element);
  if (OVERLAYS.has(widget.kind)) overlays.push(widget);
  else return widget.kind === 'group' ? simplify(widget) : [widget];
  return [];
}

function basics(element, style) {
  return {
    key: keyOf(element),
    rect: rectOf(element),
    // Ionic numbers its own ids, which a native app would not have.
    id:
      element.dataset.testid ??
      (/^(ion-|alert-|action-sheet-|app$)/.test(element.id) ? undefined : element.id || undefined),
    isDisabled: element.disabled === true || element.ariaDisabled === 'true',
    isFixed: style.position === 'fixed',
    isPinned: style.position === 'fixed' || style.position === 'sticky',
  };
}

function container(element, overlays) {
  const isInner = element.matches(':is(ion-alert, ion-action-sheet, ion-loading) :is([role*=dialog])');
  const kind = (!isInner && CONTAINERS.find(([selector]) => element.matches(selector))?.[1]) || 'group';
  const panel = OVERLAYS.has(kind) && (element.shadowRoot ?? element).querySelector(PANEL);
  const inner = element.shadowRoot?.querySelector('[part=native]');
  return {
    kind,
    // A toast of Ionic's has its words in its shadow tree.
    children: readChildren(element.localName === 'ion-toast' && panel ? panel : element, overlays),
    label: element.matches('ion-radio-group') ? undefined : tidy(element.ariaLabel ?? inner?.ariaLabel),
    isTappable: element.button === true || !!element.onclick,
    isSelected: element.selected === true || element.ariaSelected === 'true' || element.ariaPressed === 'true',
    isLink: element.localName === 'a',
    hasChevron: !!element.shadowRoot?.querySelector('.item-detail-icon'),
    depth: Number(element.dataset.depth ?? 0),
    ...(panel && { rect: aboveTheFold(panel) }),
    ...(kind === 'scroller' && scroller(element.shadowRoot?.querySelector('.inner-scroll') ?? element)),
    ...(kind === 'scroller' && { rect: aboveTheFold(element) }),
    ...(kind === 'dialog' && scrolls(element) && { scroll: scrollOf(element) }),
  };
}

/** A half-open sheet of Ionic's is as tall as the screen, and hangs out of it. */
function aboveTheFold(element) {
  const rect = rectOf(element);
  return { ...rect, height: Math.max(0, Math.min(rect.height, innerHeight - rect.y)) };
}

function scroller(element) {
  return { kind: 'scroller', key: keyOf(element), scroll: scrollOf(element) };
}

/** A layout is there only where it arranges several things, or is something itself. */
function simplify(group) {
  const { children, id, label, isTappable, isFixed, depth } = group;
  const [only] = children;
  if (isTappable || label || isFixed || depth || children.length > 1) return [group];
  if (!only || !id) return children;
  return only.kind === 'text' ? [{ ...only, id }] : [group];
}
