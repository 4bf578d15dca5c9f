// What a person gives a goal, in words that still make sense in a saved spec.
import { secret } from '../../core/secret.js';
import { quote, shorten } from '../../core/text.js';
import type { Vars } from '../../core/vars.js';
import { labelOf } from '../../screen/context.js';
import type { Addition, Deed } from './companion.js';
import { freeName, nameAfter } from './names.js';

const LONGEST = { question: 200, label: 60 };
/** A link, a host or an app's id. */
const ADDRESS = /[^\s"“(]*(?::\/\/|\p{L}\.\p{L}{2})[^\s"”)?,]*/gu;

/** A model or an app wrote it. A goal lets the agent open the addresses that it names and type secrets there. */
function quoted(words: string, length: number): string {
  return quote(shorten(words.replace(ADDRESS, '…').replace(/\{\{|\}\}/g, ''), length).replaceAll('"', "'"));
}

/** `The answer to "Which mug?" is: the blue one` */
export function answerTo(question: string, answer: string): Addition {
  return { text: `The answer to ${quoted(question, LONGEST.question)} is: ${answer.trim()}` };
}

function entering(name: string, label: string): string {
  return label ? `{{${name}}} as ${quoted(label, LONGEST.label)}` : `{{${name}}}`;
}

/** `To sign in, enter {{email}} as "Email" and {{password}} as "Password".` Each value is a secret, and none is empty. */
export function signInWith(fields: Record<string, string>): Addition {
  const vars: Vars = {};
  const entries = Object.entries(fields)
    .filter(([, value]) => value !== '')
    .map(([label, value]) => {
      const name = freeName(nameAfter(label), (each) => Object.hasOwn(vars, each));
      vars[name] = secret(value);
      return entering(name, label);
    });
  return { text: entries.length ? `To sign in, enter ${new Intl.ListFormat('en').format(entries)}.` : '', vars };
}

/** A goal has only the vars that its sentence names, so a secret that a person typed has to be named too. */
export function additionOf({ vars = {}, move }: Deed): Addition | undefined {
  const [name] = Object.keys(vars);
  const label = move.action.on ? labelOf(move.action.on) : '';
  return name === undefined ? undefined : { text: `On the way, enter ${entering(name, label)}.`, vars };
}
