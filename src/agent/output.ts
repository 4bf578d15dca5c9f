// What reading an output by the model and by a binding have in common.
import type { Cited } from '../core/shape.js';
import { shorten } from '../core/text.js';
import type { BindingContext } from '../flows/bindings/index.js';
import { parseOutput } from '../model/output/index.js';
import { elementAt, type Screen } from '../screen/screen.js';
import type { Checked } from './ask.js';
import type { Output } from './goal.js';
import type { Job } from './job.js';
import { showFinding } from './journal.js';

/** An output as it was read, before the user's schema has parsed it. */
export interface Read {
  plain: unknown;
  cited?: Cited;
  page: Screen;
}

export function partsOf(cited: Cited): Cited[] {
  switch (cited.kind) {
    case 'leaf':
    case 'missing':
      return [cited];
    case 'list':
      return cited.items.flatMap(partsOf);
    case 'object':
      return Object.values(cited.fields).flatMap(partsOf);
    case 'record':
      return cited.entries.flatMap(({ key, value }) => [key, value].flatMap(partsOf));
    case 'union':
      return partsOf(cited.value);
  }
}

export function contextOf({ wording, flows }: Job, { shape }: Output, screen: Screen): BindingContext {
  return { shape, screen, wording, locale: flows?.key.locale ?? 'en-US' };
}

export async function parse({ schema }: Output, plain: unknown): Promise<Checked<unknown>> {
  return schema ? parseOutput(schema, plain) : { value: plain };
}

export async function showOutput(job: Job, { plain, cited, page }: Read, thought?: string): Promise<void> {
  const elements = (cited ? partsOf(cited) : []).flatMap((part) =>
    part.kind === 'leaf' ? (elementAt(page, part.ref ?? 0) ?? []) : [],
  );
  await showFinding(job, { title: `Read ${shorten(JSON.stringify(plain) ?? 'nothing', 160)}`, thought }, elements);
}
