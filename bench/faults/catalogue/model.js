import { completion } from '../stage/model.js';

/** @import { Exchange, Fault, Reply } from '../trial.js' */

/** @param {number} status @param {string} message @param {object} [more] */
const refuse = (status, message, more) => ({ status, body: { error: { message, ...more } } });

/** @param {string} message @param {string} param @param {string} [code] */
const reject = (message, param, code) => () => refuse(400, message, { type: 'invalid_request_error', param, code });

/** The right answer, spoilt. @param {(text: string) => string} spoil @param {string} [finish] */
const rewrite =
  (spoil, finish) =>
  /** @param {Exchange} exchange @returns {Promise<Reply>} */
  async ({ forward }) => {
    const { body } = /** @type {ReturnType<typeof completion>} */ (await forward());
    return completion({ content: spoil(body.choices[0]?.message.content ?? '') }, finish);
  };

const AT_ONCE = 15;
const hasSchema = (/** @type {string} */ body) => JSON.parse(body).response_format?.type === 'json_schema';

/** @type {Omit<Fault, 'weight' | 'places'>[]} */
const faults = [
  {
    name: 'long-retry-after',
    strike: () => ({ ...refuse(429, 'Rate limit reached for requests'), headers: { 'retry-after': '86400' } }),
    lasts: true,
    says: /^ModelError.*rate limit/is,
    within: AT_ONCE,
  },
  {
    name: 'no-quota',
    strike: () => refuse(429, 'You exceeded your current quota', { code: 'insufficient_quota' }),
    lasts: true,
    says: /^ModelError.*quota/s,
    within: AT_ONCE,
  },
  {
    name: 'wrong-key',
    strike: () => refuse(401, 'Incorrect API key provided', { code: 'invalid_api_key' }),
    lasts: true,
    says: /^ModelError.*API key/s,
    within: AT_ONCE,
  },
  { name: 'one-5xx', strike: () => refuse(502, 'Bad gateway') },
  { name: 'lasting-5xx', strike: () => refuse(503, 'Overloaded'), lasts: true, says: /^ModelError.*Overloaded/s },
  { name: 'reset', strike: () => 'reset' },
  { name: 'model-hang', strike: () => 'silence', timeouts: { model: 2000 }, says: /^ModelError.*did not answer/s },
  {
    name: 'refusal',
    strike: () => completion({ content: null, refusal: 'I cannot help with that.' }),
    lasts: 'sometimes',
    says: /^ModelError.*cannot help/s,
  },
  {
    name: 'cut-off-json',
    strike: rewrite((text) => text.slice(0, text.length / 2), 'length'),
    lasts: 'sometimes',
    says: /^ModelError.*cut/s,
  },
  { name: 'fenced-json', strike: rewrite((text) => `\`\`\`json\n${text}\n\`\`\``), lasts: 'sometimes' },
  {
    name: 'error-in-200',
    strike: () => refuse(200, 'The provider failed', { code: 502 }),
    lasts: 'sometimes',
    says: /^ModelError.*provider failed/s,
  },
  {
    name: 'rejects-schemas',
    strike: reject("'response_format' of type 'json_schema' is not supported with this model.", 'response_format'),
    minds: hasSchema,
    lasts: true,
  },
  {
    // It answers in prose until it has been shown, in the messages, what JSON is wanted.
    name: 'ignores-schemas',
    strike: ({ body, forward }) =>
      /\\"(thought|reason)\\":/.test(JSON.stringify(JSON.parse(body).messages))
        ? forward()
        : completion({ content: 'I would go on with the next step.' }),
    lasts: true,
  },
  {
    name: 'rejects-pictures',
    strike: reject('Invalid content type. image_url is only supported by certain models.', 'messages.[1].content'),
    minds: (body) => body.includes('"image_url"'),
    lasts: true,
  },
  {
    name: 'rejects-parameter',
    strike: reject("Unsupported parameter: 'reasoning_effort'.", 'reasoning_effort', 'unsupported_parameter'),
    minds: (body) => 'reasoning_effort' in JSON.parse(body),
    lasts: true,
  },
];

/** @type {Fault[]} */
export const modelFaults = faults.map((fault) => ({ weight: 9, places: ['model'], modes: ['record'], ...fault }));
