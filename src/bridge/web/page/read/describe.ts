import { FIELD_TYPES, type Role } from '../../../../screen/screen.js';
import { boxOf } from '../dom/boxes.js';
import { hostOf, isTag, lineage } from '../dom/tree.js';
import { attribute, named } from '../dom/words.js';
import { isControlRole, type Draft } from './draft.js';
import { labelOf } from './labels.js';
import { describePicker } from './pickers.js';
import { isChecked } from './toggles.js';

type Describe = (element: Element) => Partial<Draft>;

const namedSelected = named('active|selected|current');
const namedDisabled = named('disabled');

const toggle: Describe = (element) => ({ ...labelOf(element), checked: isChecked(element) });
const choice: Describe = (element) => ({ ...labelOf(element), selected: isSelected(element) });

const DESCRIBERS: Partial<Record<Role, Describe>> = {
  button: (element) => (isTag(element, 'input') ? inputButton(element) : choice(element)),
  link: choice,
  tab: choice,
  option: choice,
  checkbox: toggle,
  radio: toggle,
  switch: toggle,
  field,
  slider,
  picker: describePicker,
  image: (element) => ({ name: labelOf(element).name || attribute(element, 'alt') }),
  canvas: (element) => ({ name: labelOf(element).name || attribute(element, 'title') }),
  dialog: (element) => ({ name: labelOf(element).name }),
  spinner: (element) => ({ name: attribute(element, 'aria-label') }),
};

/** The name and state that the element itself declares. */
export function describe(element: Element, role: Role): Partial<Draft> {
  const own = DESCRIBERS[role]?.(element) ?? {};
  if (!isControlRole(role)) return own;
  return { ...own, disabled: isDisabled(element), invalid: isInvalid(element) };
}

function inputButton(input: HTMLInputElement): Partial<Draft> {
  const label = labelOf(input);
  if (input.type === 'file') return { ...label, value: [...(input.files ?? [])].map(({ name }) => name).join(', ') };
  if (input.type === 'color') return { ...label, value: input.value };
  return label.name ? label : { name: input.value || input.alt || (input.type === 'submit' ? 'Submit' : '') };
}

function field(element: Element): Partial<Draft> {
  const native = isTag(element, 'input', 'textarea');
  const text = native ? element.value : String(Reflect.get(element, 'innerText') ?? '').trim();
  const masking = getComputedStyle(element).getPropertyValue('-webkit-text-security');
  const secure = (native && element.type === 'password') || !['', 'none'].includes(masking);
  return {
    ...labelOf(element),
    value: secure ? '•'.repeat(text.length) : text,
    hint: attribute(element, 'placeholder') || attribute(element, 'aria-placeholder'),
    secure,
    type: FIELD_TYPES.find((type) => native && element.type === type),
    // Only of a field: which button has the focus is nothing that a person with a phone sees.
    focused: Reflect.get(element.getRootNode(), 'activeElement') === element,
  };
}

function slider(element: Element): Partial<Draft> {
  const native = isTag(element, 'input');
  const end = (name: string, usual: number) => Number(attribute(element, native ? name : `aria-value${name}`) || usual);
  const range = { min: end('min', 0), max: end('max', 100) };
  if (native) return { ...labelOf(element), value: element.value, range };
  // The role is often on the knob alone, but a value is a place along the whole track.
  const knob = boxOf(element);
  const track = lineage(element)
    .slice(0, 4)
    .map(boxOf)
    .find(({ width }) => width > 2 * knob.height);
  return { ...labelOf(element), value: attribute(element, 'aria-valuenow'), range, bounds: track ?? knob };
}

function isSelected(element: Element): boolean {
  const stated = ['aria-selected', 'aria-pressed', 'aria-current'].map((name) => element.getAttribute(name));
  // A calendar marks today with aria-current="date", whichever day is chosen.
  const state = stated.find((value) => value !== null && value !== 'date');
  return state === undefined ? namedSelected(element) : state !== 'false';
}

function isDisabled(element: Element): boolean {
  const off = (each?: Element) => each?.matches(':disabled, [aria-disabled=true], [disabled]:not([disabled=false])');
  return Boolean(off(element) || off(hostOf(element)) || namedDisabled(element));
}

function isInvalid(element: Element): boolean {
  const stated = element.getAttribute('aria-invalid');
  if (stated !== null) return stated !== 'false';
  return CSS.supports('selector(:user-invalid)') && element.matches(':user-invalid');
}
