// Tests a judge offline, on states that must pass and states that must fail.
import { ConfigError, messageOf } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { outcomeOf } from '../../core/verdict.js';
import type { Fault } from '../../flows/store/issues.js';
import { fileURLToPath } from 'node:url';
import { attempt } from '../attempt.js';
import { readText } from '../files/read.js';
import { snapshot, type Json } from '../state/json.js';
import { search } from '../state/select.js';
import type { Answers, JudgeCase, Rules } from './definition.js';
import { DEFAULTS, Draw } from './draw.js';
import { Judge, type Findings } from './judge.js';
import { JudgedTask } from './judged-task.js';
import { patched } from './patch.js';
import { setUp } from './setup.js';
import { showFindings } from './show.js';
import { filled } from './slots.js';

function startOf({ start }: Rules): Json {
  if (typeof start !== 'string' && !(start instanceof URL)) return snapshot(start, 'The start');
  const file = start instanceof URL ? fileURLToPath(start) : start;
  try {
    return JSON.parse(readText(file)) as Json;
  } catch (error) {
    throw new ConfigError(`The start is not a JSON file that can be read. ${messageOf(error)}`);
  }
}

function judgeCase(task: JudgedTask, start: Json, each: JudgeCase): Findings {
  const { rules } = task;
  const given = { ...task.optionsWith().vars, ...each.vars };
  const draw = new Draw(rules, start, { seed: DEFAULTS, given });
  draw.state = patched(start, each.before ?? {}, draw.slots);
  setUp(rules, draw);
  const judge = new Judge(rules, draw);
  // A removal that misses would leave the case testing something other than its title says.
  const missed = each.remove
    ?.map((path) => search(draw.state, path, draw.slots))
    .find(({ matches }) => !matches.length);
  if (missed) throw new ConfigError(missed.fault);
  const answer = each.answer && (filled(snapshot(each.answer, 'Its answer'), draw.slots) as Answers);
  return judge.findings(patched(draw.state, each, draw.slots), answer);
}

function problemOf(each: JudgeCase, findings: Findings, { impossible }: Rules): string | undefined {
  const hasPassed = outcomeOf({ ...findings, impossible, claim: each.gaveUp ? 'gave-up' : 'done' }) === 'success';
  if (hasPassed) return each.fails && 'must fail, and the judge passes it.';
  const lines = showFindings(findings);
  const claim = each.gaveUp ? 'The agent gave up.' : 'It needs gaveUp: true.';
  return each.passes && ['must pass, and the judge fails it.', ...(lines.length ? lines : [claim])].join('\n  ');
}

/** All that the task's cases find wrong with its judge, and what they leave untested. */
export function faultsOfCases(task: JudgedTask): Fault[] {
  const { rules } = task;
  const { cases = [], impossible } = rules;
  const faults: Fault[] = [];
  const at =
    (path: PropertyKey[], subject = '') =>
    (problem: string) =>
      faults.push({ path, problem: subject + problem });
  const start = cases.length ? attempt(() => startOf(rules), at(['start'])) : null;
  if (start === undefined) return faults;

  const rejections = cases.filter((each, index) => {
    const [path, subject] = [['cases', index], `The case ${quote(each.passes ?? each.fails ?? '')}`];
    const findings = attempt(() => judgeCase(task, start, each), at(path, `${subject} cannot be judged. `));
    const problem = findings && problemOf(each, findings, rules);
    if (problem) faults.push({ path, problem: `${subject} ${problem}` });
    return each.fails && findings && (impossible || findings.rows.some(({ passed }) => !passed));
  });
  const lacks = [
    !cases.some(({ passes }) => passes) && 'that passes',
    !faults.length &&
      !rejections.length &&
      (impossible ? 'that fails' : 'that fails by a criterion, an answer or the check'),
  ].filter(Boolean);
  const problem = `The judge is not tested: it needs a case ${lacks.join(', and one ')}.`;
  return lacks.length ? [...faults, { path: ['cases'], problem }] : faults;
}

/**
 * Runs a judged task's `cases`, with no phone and no model. Throws if one gets the wrong verdict, or if too few are given.
 *
 * @example
 * test('the judge of finish-todo is sound', () => testJudge(finishTodo));
 */
export function testJudge(task: JudgedTask): void {
  if (!(task instanceof JudgedTask))
    throw new ConfigError('testJudge() needs a judged task. Make one with judgedTask().');
  const problems = faultsOfCases(task).map(({ problem }) => problem);
  if (problems.length)
    throw new ConfigError([`The judge of ${quote(task.name)} is not sound.`, ...problems].join('\n'));
}
