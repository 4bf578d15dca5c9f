import { parseJson } from '../core/json.js';
import type { Fault } from './model.js';

export const KEEP_TO_SCHEMA = 'Use a model, and a server, that keep to a JSON schema.';

/** Local reasoning models write their thoughts first. The opening tag may be part of the prompt. */
const THOUGHTS = /^(.*<\/think>|\s*<think>.*)/s;

export type Answer = { json: unknown; fault?: undefined } | { json: undefined; fault: Fault };

export function faulty(why: string, fix = KEEP_TO_SCHEMA): Answer {
  return { json: undefined, fault: { why, fix } };
}

/** Each outermost pair of braces with what it holds. Undefined if the last is never closed. */
function bracedParts(text: string): string[] | undefined {
  const parts: string[] = [];
  let [depth, start, isInString] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (isInString && character === '\\') at++;
    else if (character === '"' && depth > 0) isInString = !isInString;
    else if (isInString) continue;
    else if (character === '{' && depth++ === 0) start = at;
    else if (character === '}' && depth > 0 && --depth === 0) parts.push(text.slice(start, at + 1));
  }
  return depth === 0 ? parts : undefined;
}

/**
 * The JSON in what a model wrote, be it bare, fenced or amid prose. Nothing is mended and nothing is guessed: of two
 * objects, one may be a draft or a quotation from the app.
 */
export function answerIn(text: string): Answer {
  const whole = parseJson(text);
  if (whole !== undefined) return { json: whole };
  const parts = bracedParts(text.replace(THOUGHTS, ''));
  if (!parts) return faulty('the reply was cut off in the middle of its JSON');
  const objects = parts.map(parseJson).filter((json) => json !== undefined);
  if (objects.length === 0) return faulty('the reply was not JSON');
  const distinct = new Set(objects.map((json) => JSON.stringify(json)));
  return distinct.size === 1 ? { json: objects[0] } : faulty('the reply held more than one JSON object');
}
