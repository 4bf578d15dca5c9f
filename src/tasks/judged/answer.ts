import { z } from 'zod/v4';
import { ConfigError } from '../../core/errors.js';
import type { Region } from '../../core/moment.js';
import { normalize } from '../../core/text.js';
import type { VerdictRow } from '../../core/verdict.js';
import { isScalar, type Json } from '../state/json.js';
import { showValue } from '../state/show.js';
import { isNear, type Grounds } from './criteria.js';
import type { AnswerField, Answers, Rules } from './definition.js';
import { choicesOf } from './draw.js';
import { MATCHERS } from './moments.js';
import { truthOf } from './truth.js';

const YES_OR_NO = { yes: true, no: false };
const BARE_NUMBER = /^[+-]?\d+(\.\d+)?$/;

interface Key {
  expected: Json;
  accepts: (answer: unknown) => boolean;
}

const tidy = (text: string) => normalize(text).trim();
const isSameText = (answer: unknown, truth: string) =>
  typeof answer === 'string' && tidy(answer).toLowerCase() === tidy(truth).toLowerCase();
const optionsOf = ({ options = YES_OR_NO }: AnswerField) => choicesOf(options);

function unfit(truth: Json, wanted: string): ConfigError {
  return new ConfigError(`Its truth is ${showValue(truth)}, which is not ${wanted}.`);
}

const KEYS: Record<AnswerField['type'], (truth: Json, field: AnswerField, region: Region) => Key> = {
  number(truth, { within, scale = 1 }) {
    if (typeof truth !== 'number') throw unfit(truth, 'a number');
    const expected = Number((truth * scale).toPrecision(15));
    const accepts = (answer: unknown) => {
      const number = typeof answer === 'string' && BARE_NUMBER.test(answer.trim()) ? Number(answer) : answer;
      return Number.isFinite(number) && isNear(Number(number), expected, within);
    };
    return { expected, accepts };
  },
  choice(truth, field) {
    const options = optionsOf(field);
    const right = options.filter(({ stored }) => stored === truth).map(({ shown }) => String(shown));
    if (!right[0]) throw unfit(truth, `among ${showValue(options.map(({ stored }) => stored))}`);
    const written = (answer: unknown) =>
      typeof answer === 'number' || typeof answer === 'boolean' ? String(answer) : answer;
    return { expected: right[0], accepts: (answer) => right.some((option) => isSameText(written(answer), option)) };
  },
  text(truth, field, region) {
    if (!field.match) {
      if (typeof truth !== 'string' || !tidy(truth)) throw unfit(truth, 'text with something in it');
      return { expected: truth, accepts: (answer) => isSameText(answer, truth) };
    }
    const matcher = isScalar(truth) ? MATCHERS[field.match](truth, field, region) : undefined;
    if (!matcher) throw unfit(truth, `a ${field.match}, such as 2027-01-31, 14:30 or 1h 30m`);
    return { ...matcher, accepts: (answer) => typeof answer === 'string' && matcher.accepts(tidy(answer)) };
  },
};

/** Works the truth out at once, so that a fault in it is found before the agent starts. */
export function markerOf(rules: Rules, grounds: Grounds, region: Region): (answer: Answers) => VerdictRow[] {
  const keys = Object.entries(rules.answer ?? {}).map(([name, field]) => {
    try {
      return { name, ...KEYS[field.type](truthOf(field, grounds), field, region) };
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      throw new ConfigError(`The answer ${name} cannot be judged. ${error.message}`, { cause: error.cause });
    }
  });
  return (answer) =>
    keys.map(({ name, expected, accepts }) => {
      const actual = answer[name];
      return { field: `answer.${name}`, passed: actual !== undefined && accepts(actual), expected, actual };
    });
}

function schemaOf(field: AnswerField): z.ZodType {
  const { type, match, description } = field;
  const words = [description, match && `The ${match} alone, as the screen shows it`].filter(Boolean).join('. ');
  const options = () => z.enum(optionsOf(field).map(({ shown }) => String(shown)));
  const schema = { text: () => z.string(), number: () => z.number(), choice: options }[type]();
  return words ? schema.describe(words) : schema;
}

/** What the agent is asked for. It holds nothing of the state. */
export function outputOf({ answer }: Rules): z.ZodType | undefined {
  return answer && z.object(Object.fromEntries(Object.entries(answer).map(([name, each]) => [name, schemaOf(each)])));
}
