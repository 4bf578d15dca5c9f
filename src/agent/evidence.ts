// Holds a judge's evidence against the screen, and turns it into a proof.
import { quote } from '../core/text.js';
import { proofOf, quotedIn } from '../flows/record/proof.js';
import { witnesses, type Check } from '../screen/check.js';
import { labelOf, neighboursOf, titleOf } from '../screen/context.js';
import { describeElement } from '../screen/describe.js';
import { distinctiveVars, withVars } from '../screen/generalize.js';
import { fill, hasWildcard, literal, mentions, varsIn } from '../screen/pattern.js';
import { descendants, elementAt, withoutToasts, type Element, type Screen } from '../screen/screen.js';
import type { Checked } from './ask.js';
import type { Job } from './job.js';
import type { JudgeAnswer } from './prompts/judge.js';

/** Each of a model's citations, with the element that its ref stands for. */
export function citedOn<Citation extends { ref: number }>(
  page: Screen,
  citations: Citation[],
): Checked<(Citation & { element: Element })[]> {
  const cited = [];
  for (const citation of citations) {
    const element = elementAt(page, citation.ref);
    if (!element) return { problem: `The screen has no element ${citation.ref}` };
    cited.push({ ...citation, element });
  }
  return { value: cited };
}

/** Whether it shows something that only a picture of the screen can tell. */
export function isPictured({ role }: Element): boolean {
  return role === 'image' || role === 'canvas';
}

export function absencesOf({ absent }: JudgeAnswer, job: Job, page: Screen): Checked<Check[]> {
  const { wording } = job;
  const screen = job.record.steps.length ? withoutToasts(page) : page;
  const checks = absent.map((words) => ({ absent: varsIn(words).length ? words : withVars(words, wording) }));
  for (const check of checks) {
    const [there] = witnesses(check, { screen, wording });
    if (there) return { problem: `${quote(check.absent)} is not absent: the page has ${describeElement(there)}` };
    const isVacuous =
      !check.absent.trim() || hasWildcard(check.absent) || varsIn(check.absent).some((name) => !(name in wording.vars));
    if (isVacuous)
      return { problem: `${quote(check.absent)} cannot be looked for. Give plain words, or a var of the sentence` };
  }
  return { value: checks };
}

/** The words that a claim is about, where its evidence has none of them. */
function unmentioned({ basis, absent }: JudgeAnswer, cited: Element[], { wording }: Job): string | undefined {
  if (basis === 'picture' && cited.some(isPictured)) return undefined;
  // An app shows a date or an amount in a form of its own, and an opinion may be about a var that is nowhere written.
  const values = distinctiveVars(wording).map((name) => wording.vars[name] ?? '');
  const written = basis === 'evidence' ? values.filter((value) => !/\d/.test(value)) : [];
  const wanted = [...quotedIn(wording), ...written.map(literal)];
  const shown = cited.flatMap((element) => [element, ...descendants(element), ...neighboursOf(element)]);
  const texts = [
    ...shown.map((element) => `${labelOf(element)} ${element.value ?? ''}`),
    ...absent.map((words) => fill(words, wording.vars)),
  ];
  return wanted.some((words) => mentions(texts.join(' '), words, wording))
    ? undefined
    : wanted[0] && fill(wanted[0], wording.vars);
}

export function checkEvidence(
  answer: JudgeAnswer,
  job: Job,
  page: Screen,
): Checked<{ proof: Check[]; evidence: Element[] }> {
  const found = citedOn(page, answer.evidence);
  if ('problem' in found) return found;
  const cited = found.value;
  const present = proofOf(cited, { screen: page, wording: job.wording });
  if ('problem' in present) return present;
  const absent = absencesOf(answer, job, page);
  if ('problem' in absent) return absent;
  const proof = [...present.checks, ...absent.value];
  if (proof.length === 0) return { problem: 'A verdict needs evidence. Cite at least what you looked at' };
  const evidence = cited.map(({ element }) => element);
  const missing = job.goal.kind === 'see' && answer.verdict === 'yes' && unmentioned(answer, evidence, job);
  if (missing) return { problem: `The claim is about ${quote(missing)}, and none of the evidence has those words` };
  if (answer.absent.length && cited.length === 0)
    return {
      problem: 'Words are absent from any other screen too. Also cite an element that shows which screen this is',
    };
  const isOnlyFrame = cited.every(({ element }) => element === titleOf(page) || element.role === 'tab');
  if (answer.verdict === 'no' && answer.basis === 'evidence' && isOnlyFrame && answer.absent.length === 0) {
    return {
      problem:
        'That evidence would be there if the claim were true. Cite what belies it, give the words that are absent, or use the basis "judgement"',
    };
  }
  return { value: { proof, evidence } };
}
