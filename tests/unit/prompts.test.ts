import { expect, test } from '@playwright/test';
import { ACTOR, actorWith } from '../../src/agent/prompts/actor.js';
import { CHECKER } from '../../src/agent/prompts/checker.js';
import { GUARDRAIL } from '../../src/agent/prompts/guardrail.js';
import { withContext } from '../../src/agent/prompts/context.js';
import { CHECK_HEALER, TARGET_HEALER } from '../../src/agent/prompts/healer.js';
import { JUDGE } from '../../src/agent/prompts/judge.js';
import { POPUP } from '../../src/agent/prompts/popup.js';
import { readerOf } from '../../src/agent/prompts/reader.js';
import { stepLines } from '../../src/agent/prompts/shared.js';
import { PLANNER } from '../../src/live/several/prompt.js';
import { strictFault } from '../doubles/strict-fault.js';

// Scripted models cannot tell that a prompt got worse. A changed snapshot is the cue to try it on a real one.
for (const { name, system, json } of [
  ACTOR,
  { ...withContext(actorWith(['files']), { read: true, lesson: true }), name: 'decision-with-context' },
  JUDGE,
  CHECKER,
  readerOf({ kind: 'number' }),
  TARGET_HEALER,
  CHECK_HEALER,
  POPUP,
  GUARDRAIL,
  PLANNER,
]) {
  test(`the ${name} prompt is the one that was tried, with a schema that strict mode accepts`, () => {
    expect(strictFault(json)).toBeUndefined();
    expect(`${system}\n\n${JSON.stringify(json)}\n`).toMatchSnapshot(`${name}.txt`);
  });
}

test('the history in a request does not grow with the goal', () => {
  const steps = (count) => Array.from({ length: count }, () => ({ title: 'Tap button "More"', effect: 'it grew' }));
  expect(stepLines(steps(400)).split('\n')).toHaveLength(stepLines(steps(40)).split('\n').length);
});
