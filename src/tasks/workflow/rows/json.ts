import { messageOf } from '../../../core/errors.js';
import { varValues } from '../../../core/options.js';
import { FileFault, lineAt } from '../../files/read.js';
import { varNameOf } from '../step.js';
import type { Row } from './index.js';

function exact(key: string, value: unknown): unknown {
  if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
  throw new Error(`The number in "${key}" has too many digits to keep. Put quotes round it`);
}

/** V8 gives either the position, or the ten characters before it and some after. */
function positionOf(message: string, text: string): number {
  const around = /, \.{3}"(.*)"(\.{3})? is not valid JSON$/s.exec(message)?.[1];
  return around ? text.indexOf(around) + 10 : Number(/at position (\d+)/.exec(message)?.[1] ?? 0);
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text, exact);
  } catch (error) {
    const position = positionOf(messageOf(error), text);
    const problem = messageOf(error).replace(/\s+/g, ' ');
    throw new FileFault(lineAt(text, position), `The JSON cannot be read. ${problem}.`);
  }
}

/** A list of objects, by itself or as the only list in an object, as an API gives it. */
export function jsonRows(text: string): Row[] {
  const data = parse(text);
  const lists = (Array.isArray(data) ? [data] : Object.values(data ?? {})).filter(Array.isArray);
  const [list] = lists;
  if (!list || lists.length > 1) throw new FileFault(1, 'Expected one list of rows, such as [{ "product": "Mug" }].');
  return list.map((item: unknown, at) => {
    const fields = varValues.safeParse(item).data;
    if (!fields) throw new FileFault(1, `Row ${at + 1} is not an object, such as { "product": "Mug" }.`);
    const values = Object.fromEntries(Object.entries(fields).map(([key, value]) => [varNameOf(key.trim()), value]));
    if (Object.keys(values).length < Object.keys(fields).length)
      throw new FileFault(1, `Two fields of row ${at + 1} come to the same var. Rename one.`);
    return { where: `row ${at + 1}`, values };
  });
}
