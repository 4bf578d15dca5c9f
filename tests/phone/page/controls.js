// The elements that become one native control each, by selector. The first match wins.
import { captionOf, focusedElement, keyOf, rectOf, tidy } from './dom.js';

export const TEXT_INPUT =
  'textarea, input:not([type=checkbox], [type=radio], [type=range], [type=button], [type=submit], [type=reset], [type=file])';

const inside = (element, selector) => (element.shadowRoot ?? element).querySelector(selector);

/** The words of a plain control's label, without those of the control inside it. */
function labelOf(control) {
  const words = [...(control.labels?.[0]?.childNodes ?? [])].filter((node) => !node.contains(control));
  return tidy(control.ariaLabel ?? words.map((node) => node.textContent).join(' '));
}

function field(input) {
  return {
    kind: 'field',
    key: keyOf(input),
    rect: rectOf(input),
    label: labelOf(input),
    value: input.value,
    placeholder: input.placeholder || undefined,
    type: input.inputMode === 'numeric' ? 'number' : input.type,
    maxLength: input.maxLength < 0 ? undefined : input.maxLength,
    isFocused: input === focusedElement(),
    isInvalid: input.ariaInvalid === 'true',
  };
}

function ionField(host) {
  const error = host.matches('.ion-touched.ion-invalid') ? captionOf(inside(host, '.error-text')) : undefined;
  return {
    ...field(inside(host, TEXT_INPUT)),
    label: host.label ?? host.ariaLabel ?? undefined,
    caption: captionOf(inside(host, '.label-text')),
    frame: rectOf(host),
    isInvalid: !!error,
    error,
  };
}

function searchBar(host) {
  const clear = inside(host, '.searchbar-clear-button');
  return {
    ...field(inside(host, 'input')),
    label: undefined,
    frame: rectOf(host),
    clear: clear?.checkVisibility() ? { key: keyOf(clear), rect: rectOf(clear) } : undefined,
  };
}

function ionToggle(kind) {
  return (host) => ({
    kind,
    label: tidy(host.textContent) ?? host.ariaLabel ?? undefined,
    caption: captionOf(host),
    knob: rectOf(inside(host, '.native-wrapper') ?? host),
    isChecked: host.checked ?? host.ariaChecked === 'true',
  });
}

function toggle(kind) {
  return (element) => ({
    kind,
    label: labelOf(element) ?? tidy(element.textContent),
    caption: captionOf(element),
    knob: rectOf(element),
    isChecked: element.checked ?? element.ariaChecked === 'true',
  });
}

function slider(element, { track = element, knob = element } = {}) {
  const [value, min, max] = [element.value, element.min || 0, element.max || 100].map(Number);
  const valueText = element.ariaValueText ?? knob?.ariaValueText ?? undefined;
  return { kind: 'slider', rect: rectOf(track), label: labelOf(knob ?? element), value, valueText, min, max };
}

function select(element) {
  return {
    kind: element.hasAttribute('data-wheel') ? 'wheel' : 'select',
    label: labelOf(element),
    value: element.selectedOptions[0]?.text ?? '',
    options: [...element.options].map(({ text }) => text),
  };
}

function ionSelect(host) {
  const shown = captionOf(inside(host, '.select-text'));
  const caption = captionOf(inside(host, '.label-text'));
  return { kind: 'select', label: host.label, value: shown?.text ?? '', caption, shown };
}

function image(element) {
  const asset = element.localName === 'ion-icon' ? element.name : undefined;
  return { kind: 'image', label: tidy(element.alt ?? element.ariaLabel), asset };
}

export const CONTROLS = [
  ['ion-input, ion-textarea', ionField],
  ['ion-searchbar', searchBar],
  [TEXT_INPUT, field],
  ['ion-toggle', ionToggle('switch')],
  ['ion-checkbox', ionToggle('checkbox')],
  ['ion-radio', ionToggle('radio')],
  ['[role=switch]', toggle('switch')],
  ['[type=checkbox], [role=checkbox]', toggle('checkbox')],
  ['[type=radio], [role=radio]', toggle('radio')],
  [
    'ion-range',
    (host) => slider(host, { track: inside(host, '.range-slider') ?? host, knob: inside(host, '[role=slider]') }),
  ],
  ['[type=range]', (input) => slider(input)],
  ['ion-select', ionSelect],
  ['select', select],
  [
    '[type=file]',
    (input) => ({
      kind: 'button',
      children: [{ kind: 'text', text: labelOf(input) ?? 'Choose', rect: rectOf(input) }],
    }),
  ],
  ['input', (input) => ({ kind: 'button', children: [{ kind: 'text', text: input.value, rect: rectOf(input) }] })],
  ['ion-back-button, [data-back]', () => ({ kind: 'back' })],
  ['ion-spinner, progress, [role=progressbar]', (element) => ({ kind: 'progress', label: labelOf(element) })],
  ['ion-icon, img, svg, canvas, [role=img]', image],
];
