// A small language for scripting the model: what to answer, for each goal, given the screen in the request.
import type { ReceivedRequest, Respond, ScriptedReply } from './model-server.js';

/** The screen of a request. Elements are picked by the start of their line, such as `button "Add"`. */
export class Shown {
  readonly request: ReceivedRequest;
  readonly #lines: { ref: number; line: string; text: string }[];

  constructor(request: ReceivedRequest) {
    this.request = request;
    const screen = request.text.slice(request.text.search(/^Screen.*:$/m));
    this.#lines = [...screen.matchAll(/^ *(\d+) (\w+(?: ("(?:[^"\\]|\\.)*"))?.*)$/gm)].map(([, ref, line, text]) => ({
      ref: Number(ref),
      line,
      text: JSON.parse(text ?? '""'),
    }));
  }

  all(start: string) {
    return this.#lines.filter(({ line }) => line.startsWith(start));
  }

  has(start: string) {
    return this.all(start).length > 0;
  }

  /** The first such element, or the first one after `after`. */
  find(start: string, after?: string) {
    const from = after ? this.find(after).ref : 0;
    const found = this.all(start).find(({ ref }) => ref > from);
    if (!found) throw new Error(`no ${start} in:\n${this.request.text}`);
    return found;
  }

  ref(start: string, after?: string) {
    return this.find(start, after).ref;
  }

  /** Evidence for a verdict. */
  cite(
    start: string,
    { text, after, byPosition = false }: { text?: string; after?: string; byPosition?: boolean } = {},
  ) {
    const found = this.find(start, after);
    return { ref: found.ref, text: text ?? found.text, byPosition };
  }

  /** A value of an output: the element's text, or the amount in it. */
  value(start: string, after?: string) {
    const { ref, text } = this.find(start, after);
    return { value: text, ref };
  }

  amount(start: string, after?: string) {
    return amountOf(this.find(start, after));
  }

  /** The steps that the request says were taken. */
  get steps() {
    return [...this.request.text.matchAll(/^\d+\. (.*)$/gm)].map(([, step]) => step);
  }
}

export const amountOf = ({ ref, text }) => ({ value: Number(/\d+(\.\d+)?/.exec(text)![0]), ref });

export const on = (action, ref, more = {}) => ({ do: action, ref, by: null, ...more });
export const tap = (ref, by: string | null = null) => on('tap', ref, { by });
export const type = (ref, text) => on('type', ref, { text });
export const call = (name, args = {}) => ({ do: 'call', tool: name, with: JSON.stringify(args) });

const decision =
  (status) =>
  (...actions) => ({ thought: 'This is the next thing to do.', plan: ['Do it'], actions, status });
export const next = decision('continue');
export const done = decision('done');
export const blocked = (thought) => ({ thought, plan: null, actions: [], status: 'blocked' });

const verdict =
  (word) =>
  (...evidence) => ({
    reason: `The screen says ${word}.`,
    verdict: word,
    evidence,
    absent: [],
    basis: 'evidence',
    asks: false,
  });
export const yes = verdict('yes');
export const no = verdict('no');
export const alreadySo = (...evidence) => ({ ...yes(...evidence), unchanged: true });
export const unsure = verdict('unsure');

export const found = (output) => ({ reason: 'It is on the screen.', found: 'yes', output });

export const right = (...evidence) => ({ reason: 'It follows from these.', verdict: 'right', evidence });
export const wrong = (reason) => ({ reason, verdict: 'wrong', evidence: [] });

/** A checker that finds every answer right, by the texts and lists on the screen. */
function agreeing(screen: Shown) {
  const texts = ['heading', 'text', 'list', 'button', 'image'].flatMap((role) => screen.all(role));
  return right(...texts.map(({ ref, text }) => ({ ref, text })));
}

type Answer = (screen: Shown) => unknown;
/** By the name of the request's schema. */
export type Script = Partial<
  Record<
    'decision' | 'verdict' | 'reading' | 'check' | 'target' | 'rewording' | 'popup' | 'guardrail' | 'workflow',
    Answer
  >
>;

/** Answers each request from the script of its goal. An answer with `raw` is sent as it is. */
export function scripted(scripts: Record<string, Script>): Respond {
  return async (request) => {
    const goal = /^[^:]+: (.*)/.exec(request.text)![1];
    const answer = { check: agreeing, ...scripts[goal] }[request.kind];
    if (!answer) throw new Error(`no ${request.kind} is scripted for "${goal}":\n${request.text}`);
    const json = await answer(new Shown(request));
    return json.raw ? (json.raw as ScriptedReply) : { json };
  };
}

/** A healer that is always kind. */
export const reworded = (start) => (screen) => ({ reason: 'Same thing.', finding: 'reworded', ref: screen.ref(start) });
export const saysTheSame = (start) => (screen) => ({
  reason: 'Same thing.',
  finding: 'reworded',
  matches: [screen.cite(start)],
});
