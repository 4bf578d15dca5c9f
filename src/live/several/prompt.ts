import { z } from 'zod/v4';
import type { Prompt } from '../../agent/ask.js';
import type { Earlier } from '../../agent/companion/companion.js';
import { goalLines, sections } from '../../agent/prompts/shared.js';
import { quote } from '../../core/text.js';
import type { Wording } from '../../core/vars.js';
import { strictSchema } from '../../model/strict.js';

const MOST_STEPS = 30;

const step = z.object({
  name: z.string(),
  phone: z.string(),
  goal: z.string(),
  gives: z.object({ var: z.string(), what: z.string() }).nullable(),
  after: z.array(z.string()),
});

const answer = z.object({ title: z.string(), steps: z.array(step).min(1).max(MOST_STEPS) });

/** Goals and their wiring, which is all that a model may put in a workflow. */
export type Outline = z.output<typeof answer>;

export const PLANNER: Prompt<Outline> = {
  name: 'workflow',
  seat: 'actor',
  system: `A tester has a goal for an app on several phones. Split it into steps, each for one phone. An agent carries out each step, and sees only that step's goal and that phone. Steps on one phone run in order. Steps on different phones run at the same time, unless one waits for the other.

Plan what the goal says and no more, in few steps. Keep every check that it asks for, and its quoted texts and numbers. You have not seen the app, so say what to reach and not what to tap.

Answer with:
- title: a few words.
- steps, in the order in which they happen:
  - name: two or three words with hyphens, unlike any other step's or var's.
  - phone: one from the list.
  - goal: a sentence that stands alone and names no phone, in the tester's language. Write a var as its {{name}}, never as its value.
  - gives: a value to read off the screen at the end, if a later step needs it or the tester asks for it, or else null. var is a new one-word name, which later goals write as {{name}}. what describes the value.
  - after: the names of earlier steps on other phones that must have ended first.`,
  answer,
  json: strictSchema(answer),
};

export interface Asked {
  wording: Wording;
  /** The first is the chat's own. */
  phones: string[];
  /** The names of all the vars that a step may use. */
  vars: string[];
  /** The names of those that were attached. */
  files: string[];
  earlier: readonly Earlier[];
  /** A plan that the tester has seen, and what they want otherwise. */
  change?: { outline: Outline; text: string };
}

const EARLIER = 'Done earlier, oldest first. It only tells what words such as "it" mean, and is no order:';

export function plannerText({ wording, phones, vars, files, earlier, change }: Asked): string {
  const turns = earlier.map(({ goal, outcome }) => `- ${quote(goal)} → ${quote(outcome)}`);
  const others = vars.filter((name) => !Object.hasOwn(wording.vars, name)).map((name) => `{{${name}}}`);
  const [own = ''] = phones;
  return sections(
    goalLines('Goal', wording),
    `Phones: ${phones.map(quote).join(', ')}. What names no phone is for ${quote(own)}.`,
    others.length > 0 && `Other vars, for where the goal needs them: ${others.join(', ')}`,
    files.length > 0 && `Each step has these files: ${files.map(quote).join(', ')}`,
    turns.length > 0 && [EARLIER, ...turns].join('\n'),
    change && `Your earlier plan: ${JSON.stringify(change.outline)}\nChange only what this asks for: ${change.text}`,
  );
}
