// Expressions as data, laid out as a formatter would. A string in them is always printed as one.
import { escapeRegExp } from '../../core/text.js';
import { keyOf, stringOf } from '../../flows/export/syntax.js';

const WIDTH = 100;
const INDENT = '  ';

/** Code that is printed as it is, so no text from outside may be in it. */
export class Code {
  readonly text: string;
  /** Set for a call. */
  readonly args: Expression[] | undefined;

  constructor(text: string, args?: Expression[]) {
    this.text = text;
    this.args = args;
  }
}

export interface Fields {
  [name: string]: Expression | undefined;
}

export type Expression = string | number | boolean | Code | Expression[] | Fields;

interface Group {
  open: string;
  close: string;
  items: { label: string; value: Expression }[];
}

function isEmpty(value: Expression | undefined): boolean {
  const isGroup = typeof value === 'object' && !(value instanceof Code);
  return value === undefined || (isGroup && Object.values(value).every(isEmpty));
}

/** Without what is unset or empty, so that no options are written where there are none. */
export function call(callee: string, ...args: Expression[]): Code {
  return new Code(callee, args.slice(0, args.findLastIndex((arg) => !isEmpty(arg)) + 1));
}

function groupOf(value: Expression): Group | string {
  if (typeof value === 'string') return stringOf(value);
  if (typeof value !== 'object') return String(value);
  const listed = (values: Expression[]) => values.map((each) => ({ label: '', value: each }));
  if (Array.isArray(value)) return { open: '[', close: ']', items: listed(value) };
  if (value instanceof Code)
    return value.args ? { open: `${value.text}(`, close: ')', items: listed(value.args) } : value.text;
  const items = Object.entries(value).flatMap(([name, field]) =>
    field === undefined || isEmpty(field) ? [] : { label: `${keyOf(name)}: `, value: field },
  );
  return { open: '{', close: '}', items };
}

export function flat(value: Expression): string {
  const group = groupOf(value);
  if (typeof group === 'string') return group;
  const gap = group.open === '{' ? ' ' : '';
  return [group.open, group.items.map((item) => item.label + flat(item.value)).join(', '), group.close].join(gap);
}

/** `before` is all that its first line starts with, and `indent` what the others do. */
function layOut(value: Expression, before: string, indent: string): string {
  const [group, line] = [groupOf(value), before + flat(value)];
  if (typeof group === 'string' || line.length < WIDTH) return line;
  const { open, close, items } = group;
  const last = items.at(-1)?.value;
  if (close === ')' && typeof last === 'object' && !(last instanceof Code)) {
    const head = before + open + items.slice(0, -1).reduce((text, item) => `${text}${flat(item.value)}, `, '');
    if (head.length < WIDTH) return layOut(last, head, indent) + close;
  }
  const inner = indent + INDENT;
  const lines = items.map((item) => `${layOut(item.value, inner + item.label, inner)},`);
  return [before + open, ...lines, indent + close].join('\n');
}

/** A statement of a test's body. `lead` is such as `await `. */
export function statement(lead: string, value: Expression): string {
  return `${layOut(value, INDENT + lead, INDENT)};`;
}

/** A regular expression for these texts in a row, with any text between them. */
export function regExpOf(texts: string[]): Code {
  const escape = (text: string) =>
    escapeRegExp(text).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (it) =>
      it === '\n' ? '\\n' : `\\u{${it.codePointAt(0)?.toString(16)}}`,
    );
  return new Code(`/^${texts.map(escape).join('.+')}$/su`);
}
