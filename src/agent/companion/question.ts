import { GaveUpError } from '../../core/errors.js';
import { printable, quote } from '../../core/text.js';
import { labelOf } from '../../screen/context.js';
import { summarize } from '../../screen/describe.js';
import { fill } from '../../screen/pattern.js';
import { elementAt, type Screen } from '../../screen/screen.js';
import type { Job } from '../job.js';
import type { Decision } from '../prompts/actor.js';
import type { Question } from './companion.js';

const ADVICE: Record<Question['kind'], string> = {
  question: 'A test has nobody to ask, so put the answer in the goal.',
  'sign-in':
    "A test has nobody to ask, so give it the data, as in agent.run('Sign in as {{email}} with {{password}}', { vars }), " +
    'with secret() round the password.',
};

/** The model only points at the fields, so that a card asks for nothing but what the app does. */
function labelsOf(refs: number[], screen: Screen): string[] {
  const fields = refs.flatMap((ref) => elementAt(screen, ref) ?? []).filter(({ role }) => role === 'field');
  return [...new Set(fields.map((field, at) => labelOf(field) || (field.secure ? 'Password' : `Field ${at + 1}`)))];
}

export function questionIn({ thought, signIn }: Decision, shown: Screen, { wording, operator }: Job): Question {
  const text = printable(operator.mask.secrets.mask(fill(thought, wording.vars)));
  const fields = labelsOf(signIn ?? [], shown);
  return fields.length ? { kind: 'sign-in', text, fields } : { kind: 'question', text };
}

/** Resolves once the person has dealt with it. With nobody to ask, the goal fails. */
export async function put({ companion, clock, operator }: Job, question: Question): Promise<void> {
  if (companion) return clock.waitFor((signal) => companion.ask(question, signal));
  const wanted =
    question.kind === 'sign-in' && `The app wants a sign-in, with ${question.fields.map(quote).join(', ')}.`;
  const lines = [
    `The agent has a question: ${quote(question.text)}`,
    wanted,
    `Screen: ${summarize(operator.screen)}`,
    ADVICE[question.kind],
  ];
  throw new GaveUpError(lines.filter(Boolean).join('\n'), { suspect: 'goal' });
}
