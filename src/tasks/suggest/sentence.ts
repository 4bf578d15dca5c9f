import { parts, type Pattern } from '../../screen/pattern.js';
import type { Role } from '../../screen/screen.js';
import type { Control, Edge, View } from './graph.js';
import { namer, shown } from './names.js';

/** An unused control, and where it is. */
export interface Candidate {
  view: View;
  control: Control;
  /** Undefined if none is known. */
  way: Edge[] | undefined;
  /** The screen that it should lead to. */
  to: View | undefined;
}

export interface Sentence {
  goal: string;
  vars: Record<string, string>;
}

const DEEDS: Partial<Record<Role, (it: string) => string>> = {
  field: (it) => `type {{text}} into the field ${it}`,
  switch: (it) => `flip the switch ${it}`,
  checkbox: (it) => `toggle the checkbox ${it}`,
  radio: (it) => `select the radio button ${it}`,
  option: (it) => `select the option ${it}`,
  picker: (it) => `choose {{option}} in the picker ${it}`,
  slider: (it) => `set the slider ${it} to {{value}}`,
};

/** Quotes the app's text for a goal. Braces would be read as a var there, so text with any becomes a var's value. */
function quoter(vars: Sentence['vars']): (pattern: Pattern) => string {
  const unique = namer((name, number) => `${name}${number}`);
  return (pattern) => {
    const all = parts(pattern);
    if (!all.some((part) => 'text' in part && /[{}]/.test(part.text))) {
      return `"${shown(pattern)}"`;
    }
    const name = unique('label');
    vars[name] = shown(pattern);
    return `"{{${name}}}"`;
  };
}

/** The goal of a draft: the screens to pass through, what to do, and what must follow if that is known. */
export function sentenceOf({ view, control, way, to }: Candidate): Sentence {
  const vars: Sentence['vars'] = {};
  const quote = quoter(vars);
  const titleOf = ({ title, name }: View) => quote(title || name);
  const stops = way ? way.map((edge) => edge.to) : [view];
  const where = stops.length ? `Go to ${stops.map(titleOf).join(' > ')}, then` : `On ${titleOf(view)},`;
  const it = [control.name, ...control.in].map(quote).join(' in ');
  const deed = control.isSelected
    ? `open another tab and come back by the tab ${it}`
    : (DEEDS[control.role]?.(it) ?? `tap the ${control.role} ${it}`);
  return { goal: `${where} ${deed}${to ? `. ${titleOf(to)} must show` : ''}`, vars };
}
