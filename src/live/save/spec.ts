import { DEFAULT_LIMITS } from '../../core/settings.js';
import type { Venue } from '../venue.js';
import type { Body, Name } from './body.js';
import { callsOf } from './deeds.js';
import { flat } from './source.js';
import type { ModuleStyle } from './style.js';
import type { Turn } from './turn.js';

const PACKAGE = 'playwright-mobile-agent';
const FIXTURES: Name[] = ['agent', 'device', 'team'];
const IMPORTS: Name[] = ['expect', 'secret', 'workflow'];
/** How much slower than the chat a run may be, and the milliseconds that its timeout is rounded up to. */
const SLACK = { factor: 2, unit: 30_000 };

export interface Heading {
  style: ModuleStyle;
  title: string;
  tags: string[];
  /** Milliseconds, where the project's are too few. */
  timeout: number | undefined;
}

const sum = (turns: Turn[], amount: (turn: Turn) => number) => turns.reduce((all, turn) => all + amount(turn), 0);

function stepsOf({ script, task }: Turn): number {
  return script.kind === 'manual' ? callsOf(script.deeds).calls.length : task.usage.steps;
}

export function tagsFor(turns: Turn[], limits: Venue['around']['limits']): string[] {
  const [steps, dollars] = [sum(turns, stepsOf), sum(turns, ({ task }) => task.usage.cost)];
  const most = { steps: limits.steps?.value ?? 0, dollars: limits.dollars?.value ?? 0 };
  const agents = turns.flatMap(({ script }) =>
    script.kind === 'workflow' ? script.definition.steps.flatMap(({ agent }) => agent ?? []) : [],
  );
  return [
    agents.length > 0 && `@devices:${new Set(agents).size + 1}`,
    steps > Math.min(DEFAULT_LIMITS.steps, most.steps || Infinity) && `@max-steps:${Math.max(most.steps, steps)}`,
    dollars > DEFAULT_LIMITS.dollars && `@budget:${Math.max(most.dollars, Math.ceil(dollars))}`,
  ].filter((tag) => tag !== false);
}

/** A replay waits for no model. A person's gestures take about a second each once they are calls. */
export function timeoutFor(turns: Turn[], given: number): number | undefined {
  const thinking = ({ goals }: Turn) => goals.reduce((all, { modelTime = 0 }) => all + modelTime, 0);
  const taken = sum(turns, (turn) =>
    turn.script.kind === 'manual' ? stepsOf(turn) * 1000 : Math.max(0, turn.task.worked - thinking(turn)),
  );
  const needed = taken * SLACK.factor;
  return given > 0 && needed > given ? Math.ceil(needed / SLACK.unit) * SLACK.unit : undefined;
}

export function specOf({ uses, statements }: Body, { style, title, tags, timeout }: Heading): string {
  const used = (names: Name[]) => names.filter((name) => uses.has(name));
  const imports = `{ ${[...used(IMPORTS), 'test'].sort().join(', ')} }`;
  const head = [flat(title), ...(tags.length ? [flat({ tag: tags })] : [])].join(', ');
  return [
    style === 'require' ? `const ${imports} = require('${PACKAGE}');` : `import ${imports} from '${PACKAGE}';`,
    '',
    `test(${head}, async ({ ${used(FIXTURES).join(', ')} }) => {`,
    ...(timeout ? [`  test.setTimeout(${timeout.toLocaleString('en-US').replaceAll(',', '_')});`] : []),
    ...statements,
    '});\n',
  ].join('\n');
}

/** What takes the place of `agent.pause()`. */
export function linesOf({ uses, statements }: Body): string {
  const imports = IMPORTS.filter((name) => uses.has(name));
  const needs = [
    ...FIXTURES.filter((name) => name !== 'agent' && uses.has(name)).map((name) => `the ${name} fixture`),
    ...(imports.length ? [`{ ${imports.join(', ')} } from '${PACKAGE}'`] : []),
  ];
  const lines = statements.join('\n').replace(/^ {2}/gm, '');
  return `${needs.length ? `// Needs ${needs.join(', and ')}.\n` : ''}${lines}\n`;
}
