import { Censor } from '../../bridge/appium/credentials.js';
import { messageOf } from '../../core/errors.js';
import { Secrets } from '../../core/secrets.js';

/** A shorter value of a variable such as USE_TOKEN is a setting, and hiding it would garble the report. */
const SHORTEST_KEY = 8;

/** One entry of the report. A `failure` stops a run, and a `note` is no verdict. */
export interface Finding {
  level: 'ok' | 'warning' | 'failure' | 'note' | 'heading';
  topic: string;
  /** For a warning or a failure, the problem and then its fix. */
  text: string;
}

export type Findings = AsyncGenerator<Finding, void>;

const at =
  (level: Finding['level']) =>
  (topic: string, text: string): Finding => ({ level, topic, text });

export const ok = at('ok');
export const warning = at('warning');
export const failure = at('failure');
export const note = at('note');

export function heading(text: string): Finding {
  return { level: 'heading', topic: '', text };
}

/** What a check throws is what a run would have thrown, so it is the finding, and the other checks go on. */
export async function* caught(topic: string, findings: Findings): Findings {
  try {
    yield* findings;
  } catch (error) {
    yield failure(topic, messageOf(error));
  }
}

/** Our own messages hold no credentials, but an error in a config or a spec may say anything. */
export function censored(finding: Finding): Finding {
  const variables = Object.entries(process.env).filter(([, value = '']) => value.length >= SHORTEST_KEY);
  const text = new Censor(undefined, Object.fromEntries(variables)).hide(new Secrets().mask(finding.text));
  return { ...finding, text: text.replace(/(?<=:\/\/)(?!user:key@)[^\s/]+@/g, '[hidden]@') };
}
