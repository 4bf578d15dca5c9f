// The reporter's half: what is done to a test's result before allure-playwright writes it.
import { ATTACHED } from '../../core/record.js';
import { ANNOTATED } from '../annotations.js';
import { categoryOfMessage, headingOf } from './categories.js';
import { NOTE_LABEL, type Note } from './message.js';

/** The parts of Allure's result that are used here. Its own types would make it a dependency. */
interface Step {
  name?: string;
  start?: number;
  steps: Step[];
  attachments: { name: string }[];
}

export interface Result extends Step {
  status?: string;
  statusDetails: { message?: string; trace?: string };
  labels: { name: string; value: string }[];
  parameters: { name: string; excluded?: boolean }[];
}

/** One for each agent that the test and its hooks had. */
export function takeNotes(result: Result): Note[] {
  const own = result.labels.filter(({ name }) => name === NOTE_LABEL);
  result.labels = result.labels.filter((label) => !own.includes(label));
  return own.map(({ value }) => JSON.parse(value) as Note);
}

export function categorize({ status, statusDetails: details }: Result, notes: Note[]): void {
  if ((status !== 'failed' && status !== 'broken') || !details.message) return;
  const category =
    notes.find((note) => note.category)?.category ?? categoryOfMessage(details.message, notes.length > 0);
  if (category) details.trace = `${headingOf(category)}\n${details.trace ?? ''}`;
}

/** Each agent sends the test's totals so far, and a message can only add parameters. */
export function keepLastTotals(result: Result, notes: Note[]): void {
  const names = new Set(notes.flatMap((note) => note.parameters));
  const isOwn = ({ name, excluded }: Result['parameters'][number]) => excluded === true && names.has(name);
  result.parameters = result.parameters.filter(
    (parameter, _, all) =>
      !isOwn(parameter) || parameter === all.findLast((other) => isOwn(other) && other.name === parameter.name),
  );
}

/** A retry begins with the annotations of the try before it, of which allure-playwright makes steps that have no time. */
export function dropStaleTotals(result: Result): void {
  const isStale = ({ name = '', start }: Step) =>
    start === undefined && Object.values(ANNOTATED).some((type) => name.startsWith(`${type}: `));
  result.steps = result.steps.filter((step) => !isStale(step));
}

function takePlayers(parent: Step): Step[] {
  const players = parent.steps.filter(({ name }) => name === ATTACHED.player);
  parent.steps = parent.steps.filter((step) => !players.includes(step));
  return [...players, ...parent.steps.flatMap(takePlayers)];
}

/** It is attached in the agent's teardown, which Allure shows last and folded away. */
export function putPlayerFirst(result: Result): void {
  const players = takePlayers(result);
  result.steps.unshift(...players);
}
