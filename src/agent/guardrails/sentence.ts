// A sentence guardrail is a judgement of an output. It has a flow of its own, which holds a digest of each output that
// the judge has accepted, so no flow of the goal can stand in for a sentence that is new or has changed.
import { createHash } from 'node:crypto';
import { FlowError, ModelError, OutputError } from '../../core/errors.js';
import { hasStandIn } from '../../core/stand-in.js';
import { quote, shorten } from '../../core/text.js';
import { spoken, type Wording } from '../../core/vars.js';
import type { FlowKey, Route } from '../../flows/flow.js';
import { ask } from '../ask.js';
import { NEEDS_KEY } from '../disclose.js';
import { howToGetModel } from '../failure.js';
import { noteUnrecorded, type Job } from '../job.js';
import { showFinding } from '../journal.js';
import { GUARDRAIL } from '../prompts/guardrail.js';
import { goalLines, sections } from '../prompts/shared.js';

interface Case {
  rule: Wording;
  /** All that the judge is told, so that a verdict holds wherever this is the same. */
  text: string;
  json: string;
}

function caseOf({ wording, goal }: Job, rule: Wording, shown: unknown): Case {
  const json = JSON.stringify(shown) ?? 'nothing';
  const description = goal.output?.shape.description;
  const text = sections(
    goalLines('Rule', rule),
    `The output is that of: ${wording.sentence}`,
    description && `Asked for: ${description}`,
    `Output: ${json}`,
  );
  return { rule, text, json };
}

function keyOf({ flows, wording }: Job, { sentence }: Wording): FlowKey | undefined {
  return flows && { ...flows.key, kind: 'see', goal: sentence, output: `guardrail of: ${wording.sentence}` };
}

function routeOf({ text }: Case): Route {
  const screen = createHash('sha256').update(text).digest('hex').slice(0, 16);
  return { from: [], steps: [], claim: true, proof: [], judged: { screen } };
}

function unjudged(job: Job, { rule, json }: Case, isKnown: boolean): FlowError {
  const failure = {
    at: `The guardrail ${quote(spoken(rule))} is a judgement.`,
    expected: 'an output that the judge has accepted',
    received: `${shorten(json, 300)}, ${isKnown ? 'which is none of those' : 'and it has accepted none by this sentence'}`,
    advice: `${howToGetModel(job, 'judge it')} For an output that varies, write the guardrail as a function.`,
  };
  return new FlowError(failure, { suspect: isKnown ? 'app' : 'goal' });
}

function keep(job: Job, judged: Case): void {
  const { flows, record, operator } = job;
  const key = keyOf(job, judged.rule);
  if (!flows || !key) return;
  if (hasStandIn(judged.text) && !operator.mask.secrets.privacy.isLasting) return noteUnrecorded(job, NEEDS_KEY);
  if (flows.book.settings.update !== 'none') record.recorded = true;
  flows.book.add(key, { route: routeOf(judged) });
}

/** Resolves to how the output breaks the rule, if it does. */
export async function breachOf(job: Job, rule: Wording, shown: unknown) {
  const given = caseOf(job, rule, shown);
  const [key, name] = [keyOf(job, rule), quote(spoken(rule))];
  const routes = (key && (await job.flows?.book.routes(key))) ?? [];
  const digest = routeOf(given).judged?.screen;
  if (routes.some(({ claim, judged }) => claim && judged?.screen === digest)) {
    await showFinding(job, { title: `Accepted before by the guardrail ${name}` });
    return undefined;
  }
  if (job.noModel) throw unjudged(job, given, routes.length > 0);

  if (job.record.source === 'replayed') job.record.source = 'model';
  const result = await ask(job, GUARDRAIL, { text: given.text, wantsPicture: false, check: (value) => ({ value }) });
  if ('problem' in result) throw new ModelError(result.problem);
  const { verdict, reason } = result.value;
  if (verdict === 'no') return { by: `the guardrail ${name}`, rule: name, reason };
  if (verdict === 'unsure')
    throw new OutputError(
      `The judge cannot tell whether the output keeps to the guardrail ${name}: ${reason}\n` +
        'It sees only the output, without private values. Reword the sentence, or write it as a function.',
      { suspect: 'goal' },
    );
  keep(job, given);
  await showFinding(job, { title: `Accepted by the guardrail ${name}`, thought: reason });
  return undefined;
}
