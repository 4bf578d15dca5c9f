// Records a binding from a made-up model answer, and replays it from its YAML on other screens.
import { parse, stringify } from 'yaml';
import type { Scalar } from '../../src/core/shape.js';
import { bind, bindingSchema, readBinding, unsupported } from '../../src/flows/bindings/index.js';
import { decodeCited, type OutputSchema, plainValue, shapeOf } from '../../src/model/output/index.js';
import type { Screen } from '../../src/screen/screen.js';

/** Cites the nth element with this name. The value is the name unless given. */
export type Cite = (name: string, value?: Scalar, nth?: number) => { value: Scalar; ref: number };

export interface Recording {
  schema: OutputSchema;
  screen: Screen;
  answer: (cite: Cite) => unknown;
  sentence?: string;
  vars?: Record<string, string>;
  locale?: string;
}

export const MISS = Symbol('miss');

function prepare({ schema, screen, answer, sentence = 'Read it', vars = {}, locale }: Recording) {
  const cite: Cite = (name, value = name, nth = 0) => {
    const element = screen.elements.filter((each) => each.name === name)[nth];
    if (!element) throw new Error(`Nothing is named "${name}"`);
    return { value, ref: element.ref };
  };
  const shape = shapeOf(schema);
  const decoded = decodeCited(shape, answer(cite));
  if ('problem' in decoded) throw new Error(decoded.problem);
  return { cited: decoded.cited, context: { shape, screen, wording: { sentence, vars }, locale } };
}

export function faultOf(recording: Recording): string | undefined {
  const { cited, context } = prepare(recording);
  return unsupported(cited, context);
}

export function reasonOf(recording: Recording): string | undefined {
  const { cited, context } = prepare(recording);
  const result = bind(cited, context);
  return 'reason' in result ? result.reason : undefined;
}

export function record(recording: Recording) {
  const { cited, context } = prepare(recording);
  const result = bind(cited, context);
  if ('reason' in result) throw new Error(result.reason);
  const yaml = stringify(result.binding);
  const binding = bindingSchema.parse(parse(yaml));
  const replay = (screen: Screen, vars = context.wording.vars) =>
    readBinding(binding, { ...context, screen, wording: { ...context.wording, vars } });
  const read = (screen: Screen, vars?: Record<string, string>) => {
    const reading = replay(screen, vars);
    return 'miss' in reading ? MISS : plainValue(context.shape, reading.cited);
  };
  return { binding, yaml, replay, read };
}
