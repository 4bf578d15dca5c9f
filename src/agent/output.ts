// What reading an output by the model and by a binding have in common.
import { isDeepStrictEqual } from 'node:util';
import { DEFAULT_LOCALE } from '../core/moment.js';
import type { GoalRecord } from '../core/record.js';
import type { Cited } from '../core/shape.js';
import { shorten } from '../core/text.js';
import type { BindingContext } from '../flows/bindings/index.js';
import { parseOutput } from '../model/output/index.js';
import { elementAt, type Screen } from '../screen/screen.js';
import type { Checked } from './ask.js';
import { disclosed, withheld, type Ground } from './disclose.js';
import type { Output } from './goal.js';
import type { Job } from './job.js';
import { showFinding } from './journal.js';
import { presentOutput } from './outcome.js';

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
  return { shape, screen, wording, locale: flows?.key.locale ?? DEFAULT_LOCALE };
}

function groundOf(job: Job, output: Output, { page }: Read): Ground {
  return { ...contextOf(job, output, page), privacy: job.operator.mask.secrets.privacy };
}

/** What the spec gets. The schema sees true values, so what it says of them is masked. */
export async function parse(job: Job, output: Output, read: Read): Promise<Checked<unknown>> {
  const { secrets } = job.operator.mask;
  const plain = secrets.privacy.isOn ? disclosed(read, groundOf(job, output, read)) : read.plain;
  const parsed = output.schema ? await parseOutput(output.schema, plain) : { value: plain };
  return 'problem' in parsed ? { problem: secrets.mask(parsed.problem) } : parsed;
}

const READ = 'Read ';

/** Whether the goal returned something that it read, and not just the text of its proof. */
export function hasRead({ findings }: GoalRecord): boolean {
  return findings.some(({ title }) => title.startsWith(READ));
}

export async function showOutput(job: Job, output: Output, read: Read & { reason?: string }): Promise<void> {
  const { cited, page, reason: thought } = read;
  const { secrets } = job.operator.mask;
  const plain = secrets.privacy.isOn ? withheld(read, groundOf(job, output, read)) : read.plain;
  // A schema can turn a private value into anything, so the record keeps the output as it was read.
  const isPrivate = secrets.privacy.isOn && !isDeepStrictEqual(plain, disclosed(read, groundOf(job, output, read)));
  job.record.output = isPrivate ? presentOutput(plain, secrets) : undefined;
  const elements = (cited ? partsOf(cited) : []).flatMap((part) =>
    part.kind === 'leaf' ? (elementAt(page, part.ref ?? 0) ?? []) : [],
  );
  await showFinding(job, { title: READ + shorten(JSON.stringify(plain) ?? 'nothing', 160), thought }, elements);
}
