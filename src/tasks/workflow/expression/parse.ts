// An expression is parsed before any value is known, so no value can become a part of it.
import { createRequire } from 'node:module';
import type Jsep from 'jsep';
import { ConfigError, messageOf } from '../../../core/errors.js';
import { quote } from '../../../core/text.js';
import { placeholdersIn } from '../../../core/vars.js';
import { operationOf, type Operation } from './operations.js';

export type Term =
  | { kind: 'value'; value: unknown }
  | { kind: 'var'; name: string }
  | { kind: 'operation'; operation: Operation; terms: Term[] };

export interface Expression {
  source: string;
  /** The vars that it reads. */
  names: string[];
  term: Term;
}

const require = createRequire(import.meta.url);

const LONGEST = 1000;
/** Text in quotes, a var, or the sign that stands for vars while the rest is parsed. */
const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\{\{.*?\}\}|\$/gs;
const WHOLE_VAR = /^["']?\{\{[^{}]*\}\}["']?$/;
const ALLOWED =
  'It can have {{vars}}, numbers, text in quotes, true, false, null, == != < <= > >= && || ! + - * / %, ' +
  'contains(), startsWith() and endsWith().';

const SLIPS: [RegExp, string][] = [
  [/(?<![=!<>])=(?!=)/, ' Compare with ==.'],
  [/\b(and|or|not)\b/i, ' Write && for and, || for or, and ! for not.'],
];

function withoutVars(source: string, names: string[]): string {
  return source.replace(TOKEN, (token) => {
    if (token === '$') throw new Error('Write an amount without its $');
    if (!token.includes('{{')) return token;
    const [name] = placeholdersIn(token);
    if (!name || !WHOLE_VAR.test(token)) throw new Error(`${token} is not a var. Write one by itself, as {{name}}`);
    return ` $${names.push(name) - 1} `;
  });
}

function termOf(parsed: Jsep.Expression, names: string[]): Term {
  const node = parsed as Jsep.CoreExpression;
  const apply = (sign: unknown, parts: Jsep.Expression[]): Term => {
    const operation = operationOf(String(sign), parts.length);
    if (!operation) throw new Error(ALLOWED);
    return { kind: 'operation', operation, terms: parts.map((part) => termOf(part, names)) };
  };
  switch (node.type) {
    case 'Literal':
      if (/^0\d|^\d{16}/.test(node.raw)) throw new Error(`Put quotes round ${node.raw}, which is a code`);
      return { kind: 'value', value: node.value };
    case 'Identifier': {
      const name = /^\$\d+$/.test(node.name) ? names[Number(node.name.slice(1))] : undefined;
      if (!name) throw new Error(`Write a var as {{${node.name}}}, and text as '${node.name}'`);
      return { kind: 'var', name };
    }
    case 'UnaryExpression':
      return apply(node.operator, [node.argument]);
    case 'BinaryExpression':
      return apply(node.operator, [node.left, node.right]);
    case 'CallExpression':
      return apply(node.callee.name, node.arguments);
    default:
      throw new Error(ALLOWED);
  }
}

function isCondition(term: Term): boolean {
  if (term.kind === 'operation') return !term.operation.isArithmetic;
  return term.kind === 'var' || typeof term.value === 'boolean';
}

export function parseExpression(source: string): Expression {
  const jsep = require('jsep') as typeof Jsep;
  const names: string[] = [];
  try {
    if (source.length > LONGEST) throw new Error(`It is longer than ${LONGEST} characters`);
    const term = termOf(jsep(withoutVars(source, names)), names);
    if (!isCondition(term)) throw new Error('It is neither true nor false. Compare it with something');
    return { source, names: [...new Set(names)], term };
  } catch (error) {
    // The parser counts characters in a text that the user has not seen.
    const problem = messageOf(error).replace(/ at character \d+$|\.$/, '');
    const [, hint = ''] = SLIPS.find(([slip]) => slip.test(source.replace(TOKEN, ' '))) ?? [];
    throw new ConfigError(`The expression ${quote(source)} is not valid. ${problem}.${hint}`);
  }
}
