// The elements that an iOS app built with UIKit has for each kind of widget.
//
// An element is { type, rect, children, id?, label?, value?, ... }. See snapshot.js.
import { rect } from '../device/geometry.js';
import { asList, nested, partsOf, textsOf, wordsOf } from '../session/widgets.js';

export function element(type, frame, details = {}) {
  return { type, rect: frame, children: [], ...details };
}

export function other(frame, children) {
  return element('Other', frame, { children: children.filter(Boolean) });
}

export function staticText(text, frame) {
  return element('StaticText', frame, { label: text, value: text });
}

/** The element that stands for a widget, and can be found again. */
function own(type, widget, details) {
  const { key, id, label, isDisabled } = widget;
  return element(type, widget.rect, { widget, key, id, label, isDisabled, ...details });
}

export function elementsOf(widgets = []) {
  return widgets.filter(Boolean).flatMap((widget) => ELEMENTS[widget.kind](widget));
}

/** A button without words is called after its picture. */
function button(widget) {
  const icon = partsOf(widget).find(({ kind }) => kind === 'image');
  const label = widget.label ?? wordsOf(widget, ', ') ?? icon?.label ?? icon?.asset?.replaceAll('-', ' ');
  return own(widget.isLink ? 'Link' : 'Button', widget, {
    label,
    isSelected: widget.isSelected,
    children: elementsOf(textsOf(widget)),
  });
}

function field(widget) {
  const { type, value, placeholder, caption, error, clear } = widget;
  const types = { password: 'SecureTextField', search: 'SearchField', textarea: 'TextView' };
  const input = own(types[type] ?? 'TextField', widget, {
    label: widget.label ?? (type === 'search' ? placeholder : ''),
    value: (type === 'password' ? '•'.repeat(value.length) : value) || placeholder,
    placeholder,
    children: clear ? [element('Button', clear.rect, { key: clear.key, label: 'Clear text' })] : [],
  });
  return [...elementsOf([caption]), input, ...elementsOf([error])];
}

function toggle(widget) {
  const value = widget.isChecked ? '1' : '0';
  return [...elementsOf([widget.caption]), own('Switch', widget, { rect: widget.knob, value })];
}

function select(widget) {
  const { caption, shown, value, label = value } = widget;
  return own('Button', widget, { label, value, children: elementsOf([caption, shown]) });
}

/** A slider says a percentage, unless the app has seen to its accessibility and given it its own value. */
function slider(widget) {
  const { value, valueText, min, max, label } = widget;
  const isPercentage = !label || (min === 0 && max === 100);
  const said = isPercentage ? `${Math.round((100 * (value - min)) / (max - min))}%` : String(value);
  return own('Slider', widget, { value: valueText ?? said, range: { min, max } });
}

/** A cell with one switch or one label speaks for it. */
function cell(widget) {
  const { x, y, width, height } = widget.rect;
  const parts = partsOf(widget);
  const children = elementsOf(parts);
  const speaker = parts.length === 1 && children.findLast(({ type }) => type === 'Switch' || type === 'StaticText');
  const chevron = element('Button', rect(x + width - 32, y + height / 2 - 7, [12, 14]), {
    label: 'chevron',
    isDisabled: true,
  });
  const separator = other(rect(x + 20, y + height - 1, [width - 20, 1]), []);
  return own('Cell', widget, {
    ...(speaker && parts[0].kind !== 'field' && { label: speaker.label }),
    value: speaker?.type === 'Switch' ? speaker.value : undefined,
    isButton: widget.isTappable,
    children: [...children, separator, ...(widget.hasChevron ? [chevron] : [])],
  });
}

function scrollBars({ rect: { x, y, width, height }, scroll }) {
  const bar = (name, frame, { at, max }, extent) => {
    const pages = Math.ceil((max + extent) / extent);
    const label = `${name} scroll bar, ${pages} page${pages === 1 ? '' : 's'}`;
    return element('Other', frame, { label, value: `${max ? Math.round((100 * at) / max) : 0}%` });
  };
  if (!scroll) return [];
  return [
    bar('Vertical', rect(x + width - 33, y, [30, height]), scroll.y, height),
    bar('Horizontal', rect(x, y + height - 33, [width, 30]), scroll.x, width),
  ];
}

function table(widget, children) {
  return own('Table', widget, { clips: true, children: [...children, ...scrollBars(widget)] });
}

function cellsOf(rows) {
  return rows.map((row) =>
    row.kind === 'row' ? cell(row) : element('Cell', row.rect, { children: elementsOf([row]) }),
  );
}

function holdsSection({ kind, scroll, depth, children }) {
  return kind === 'list' ? !scroll : kind === 'group' && !depth && children.some(holdsSection);
}

/** The lists of a page are the sections of one table, and what lies between them are its headers and footers. */
function sectionsOf(widget) {
  if (!holdsSection(widget)) return [other(widget.rect, elementsOf([widget]))];
  return widget.kind === 'list' ? cellsOf(partsOf(widget)) : widget.children.flatMap(sectionsOf);
}

function scroller(widget) {
  const rows = asList(widget);
  if (rows) return table(widget, cellsOf(rows));
  if (widget.children.some(holdsSection)) return table(widget, widget.children.flatMap(sectionsOf));
  const { x, y, width, height } = widget.rect;
  const { x: across, y: down } = widget.scroll;
  const content = other(
    rect(x - across.at, y - down.at, [width + across.max, height + down.max]),
    elementsOf(widget.children),
  );
  return own('ScrollView', widget, { clips: true, children: [content, ...scrollBars(widget)] });
}

function navigationBar(widget) {
  const parts = partsOf(widget);
  const title = parts.find(({ kind }) => kind === 'text');
  return own('NavigationBar', widget, { id: title?.text, children: elementsOf(parts) });
}

function tab(widget) {
  const [title, badge] = textsOf(widget);
  const count = badge && `${badge.text} item${badge.text === '1' ? '' : 's'}`;
  return own('Button', widget, { label: widget.label ?? title?.text, value: count, isSelected: widget.isSelected });
}

function webView(widget) {
  const page = element('Other', widget.rect, { label: widget.label, children: elementsOf(widget.children) });
  const inner = nested(other(widget.rect, [page]), 2, (child) =>
    element('WebView', widget.rect, { children: [child] }),
  );
  return own('WebView', widget, { label: undefined, children: [inner] });
}

/** A view that takes taps is one element to VoiceOver, with all its words. */
function group(widget) {
  const label = widget.label ?? (widget.isTappable ? wordsOf(widget) : undefined);
  const inner = own('Other', widget, { label, isButton: widget.isTappable, children: elementsOf(widget.children) });
  return nested(inner, widget.depth, (child) => other(widget.rect, [child]));
}

const ELEMENTS = {
  text: (it) => own('StaticText', it, { label: it.text, value: it.text, isHeading: it.isHeading }),
  image: (it) => own('Image', it, { id: it.id ?? it.asset }),
  progress: (it) => own('ActivityIndicator', it, { label: it.label ?? 'In progress', value: '1' }),
  back: (it) => own('Button', it, { id: 'BackButton', label: 'Back' }),
  radio: (it) => own('Button', it, { isSelected: it.isChecked, children: elementsOf([it.caption]) }),
  wheel: (it) =>
    element('Picker', it.rect, {
      label: it.label,
      children: [own('PickerWheel', it, { label: undefined, value: it.value })],
    }),
  list: (it) => table(it, cellsOf(partsOf(it))),
  tabs: (it) => own('TabBar', it, { label: 'Tab Bar', children: elementsOf(it.children) }),
  checkbox: toggle,
  switch: toggle,
  row: cell,
  toolbar: navigationBar,
  webview: webView,
  button,
  field,
  group,
  scroller,
  select,
  slider,
  tab,
};
