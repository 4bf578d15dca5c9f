// The file in which a team declares its app's screens.
import { z } from 'zod/v4';
import { describeIssue, knownKeys, oneOf, text } from '../../core/options.js';
import { RISKS } from '../../core/risk.js';
import { PLATFORMS } from '../../core/settings.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/text.js';
import type { Fault } from '../../flows/store/issues.js';
import { CONTROL_ROLES } from '../../screen/screen.js';
import { parseWritten } from '../files/faults.js';
import { faultOfVersion } from '../files/format.js';

const VERSION = 1;

const name = text.normalize();
const roles = Object.fromEntries(CONTROL_ROLES.map((role) => [role, name.optional()])) as Record<
  (typeof CONTROL_ROLES)[number],
  z.ZodOptional<typeof name>
>;

const control = knownKeys({
  ...roles,
  in: name.optional().describe('A text in the row or section around it.'),
  to: name.optional().describe('The name of the screen that it leads to.'),
  risk: oneOf(RISKS).optional().describe('What it does that cannot be taken back.'),
}).refine((written) => CONTROL_ROLES.filter((role) => written[role] !== undefined).length === 1, {
  error: 'A control has one role with its name, such as { button: Save }.',
});

const screen = knownKeys({
  name,
  title: name.optional().describe('The heading that the app shows, if that is not the name.'),
  controls: z.array(control, { error: 'a list of controls.' }).optional(),
});

const graph = knownKeys({
  version: z.literal(VERSION, { error: `${VERSION}.` }),
  platform: oneOf(PLATFORMS).optional().describe('Only the flows of this platform count. By default each has a graph.'),
  app: name.optional().describe('Only the flows of this app count.'),
  locale: name.optional().describe('The locale of the names. Defaults to en-US.'),
  variant: name.optional().describe('The variant of the flows that count.'),
  start: name.optional().describe('The screen that the app opens on. Defaults to the first.'),
  screens: z.array(screen, { error: 'a list of screens.' }).min(1, { error: 'a list of one screen or more.' }),
});

export type Declared = z.output<typeof graph>;
export type DeclaredControl = z.output<typeof control>;

export function noSuchScreen(wanted: string, names: string[]): string {
  const hint = didYouMean(wanted, names) || ` The screens are ${names.map(quote).join(', ')}.`;
  return `There is no screen ${quote(wanted)}.${hint}`;
}

function faultsOfNames({ start, screens }: Declared): Fault[] {
  const names = screens.map((each) => each.name);
  const unknown = (wanted: string | undefined, path: PropertyKey[]) =>
    wanted === undefined || names.includes(wanted) ? [] : [{ path, problem: noSuchScreen(wanted, names) }];
  return screens
    .flatMap(({ name: own, controls = [] }, at): Fault[] => {
      const problem = `Two screens are named ${quote(own)}. Rename one, and give it the heading as its "title".`;
      return [
        ...(names.indexOf(own) < at ? [{ path: ['screens', at, 'name'], problem }] : []),
        ...controls.flatMap(({ to }, place) => unknown(to, ['screens', at, 'controls', place, 'to'])),
      ];
    })
    .concat(unknown(start, ['start']));
}

const OWNERS: Record<string, string> = { screens: 'A screen', controls: 'A control' };

/** The line says where it is, so a message names only the nearest field. */
function describe(issue: z.core.$ZodIssue): string {
  const last = issue.path.at(-1);
  const owner = typeof last === 'string' ? `The field ${quote(last)}` : OWNERS[String(issue.path.at(-2))];
  const isCut = issue.code === 'unrecognized_keys' && issue.input?.[issue.keys[0] ?? ''] === null;
  const said = describeIssue({ ...issue, path: [] }, owner ?? 'A graph');
  return isCut ? `${said} Text with a comma needs quotes round it.` : said;
}

export function parseDeclared(data: unknown): { value?: Declared | undefined; faults: Fault[] } {
  const fields = z.record(z.string(), z.unknown()).safeParse(data).data;
  if (!fields) return { faults: [{ path: [], problem: 'Expected a graph, with a version and screens.' }] };
  const tooNew = faultOfVersion('graph', fields.version, VERSION);
  if (tooNew) return { faults: [tooNew] };
  const { value, faults } = parseWritten(graph, fields, describe);
  return { value, faults: [...faults, ...(value ? faultsOfNames(value) : [])] };
}

/** What schema/graph.schema.json holds. */
export function graphJsonSchema(): object {
  const schema = z.toJSONSchema(graph, { io: 'input', target: 'draft-7' });
  return { ...schema, title: 'A graph of screens for playwright-mobile-agent' };
}
