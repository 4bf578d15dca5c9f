// A model that is always right, and goes by nothing but the request. It cannot count on being sent a schema.
import { ORDER, REVIEW, START } from '../journey.js';

/** @import { Exchange } from '../trial.js' */
/** @typedef {{ text: string, button?: number, proof?: { ref: number, text: string } }} View What it makes of a request. */

const SCRIPTS = [
  { goal: START, button: 'Check out', role: 'heading', proof: 'Checkout' },
  { goal: REVIEW, button: 'Review', role: 'heading', proof: 'Your order' },
  { goal: ORDER, button: 'Place order', role: 'text', proof: 'Order placed' },
];

/** @param {{ content: string | null, refusal?: string }} message */
export function completion(message, finish = 'stop') {
  const choice = { index: 0, finish_reason: finish, message: { role: 'assistant', ...message } };
  const usage = { prompt_tokens: 1000, completion_tokens: 50, total_tokens: 1050 };
  return { status: 200, body: { object: 'chat.completion', choices: [choice], usage } };
}

/** @param {View} view */
function decide({ text, button, proof }) {
  const done = { thought: 'This is the next thing to do.', plan: ['Do it'], actions: [], status: 'done' };
  if (proof) return done;
  if (!button || /^1\. tap/im.test(text)) return { ...done, thought: 'The app does not go on.', status: 'blocked' };
  return { ...done, actions: [{ do: 'tap', ref: button, by: null }] };
}

/** @param {View} view */
function judge({ proof }) {
  return { reason: 'That is what the screen says.', verdict: proof ? 'yes' : 'no', evidence: proof ? [proof] : [] };
}

/** @param {string} text @returns {View} */
function viewOf(text) {
  const script = SCRIPTS.find(({ goal }) => text.includes(goal));
  if (!script) return { text };
  const find = (/** @type {string} */ start) => Number(new RegExp(`^ *(\\d+) ${start}`, 'm').exec(text)?.[1]);
  const ref = find(`${script.role} "${script.proof}"`);
  return { text, button: find(`button "${script.button}"`), proof: ref ? { ref, text: script.proof } : undefined };
}

/** @param {string} body */
function answer(body) {
  /** @type {{ messages: { content: string | { text?: string }[] }[] }} */
  const { messages } = JSON.parse(body);
  const [system = '', ...rest] = messages.map(({ content }) =>
    typeof content === 'string' ? content : content.map((part) => part.text).join('\n'),
  );
  return (/^- verdict:/m.test(system) ? judge : decide)(viewOf(rest.join('\n')));
}

/** @param {string} body @returns {Exchange} */
export function modelExchange(body) {
  return { place: 'model', body, forward: async () => completion({ content: JSON.stringify(answer(body)) }) };
}
