// Checks what a person sends, so that what is wrong with it is said before anything is in line.
import { loadMaterial } from '../../agent/context/load.js';
import { LOCKED_APP, parseGoal, sentenceOf } from '../../agent/goal.js';
import type { Memory } from '../../agent/memory.js';
import { ConfigError } from '../../core/errors.js';
import type { FilePayload } from '../../core/files.js';
import { Secret } from '../../core/secret.js';
import { Secrets } from '../../core/secrets.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/text.js';
import { placeholdersIn, VAR_NAME, type Vars } from '../../core/vars.js';
import { RequestError, type TaskRequest } from '../live.js';
import { openSignIn } from '../progress.js';
import type { Venue } from '../venue.js';
import type { ChatVars } from './chat-vars.js';
import type { Task } from './task.js';

const NAME = new RegExp(`^${VAR_NAME}$`, 'u');

/** What the words of one chat are held against. */
export interface Background {
  vars: ChatVars;
  secrets: Secrets;
  memory: Memory;
}

function blaming<T>(field: string, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw error instanceof ConfigError ? new RequestError('invalid', error.message, field) : error;
  }
}

function expectName(name: string, field: string): void {
  if (NAME.test(name)) return;
  const advice = "A var's name starts with a letter and has no spaces, as in firstName.";
  throw new RequestError('invalid', `One of the ${field} has a name that no goal could use. ${advice}`, field);
}

/** Whether a text holds one of the chat's secrets, or one that comes with the request. */
function pasteTest({ vars, secrets }: Background, given: Vars): (text: string) => boolean {
  // The phone's own learn of a secret only once its request is accepted.
  const known = new Secrets();
  known.add({ ...vars.all, ...given });
  return (text) => known.isPastedIn(text) || secrets.isPastedIn(text);
}

export function lostSecret(name: string): string {
  return `The secret {{${name}}} was not kept when live mode was restarted. Send the goal with that secret again.`;
}

/** What is typed just then is likely the password, and a message goes to the model, the chat's file and the spec. */
export function expectNoSignIn({ tasks }: { tasks: Task[] }): void {
  if (!tasks.some(({ data }) => openSignIn(data))) return;
  const advice = "Fill in the sign-in card's fields, take over, or stop the task.";
  throw new RequestError('conflict', `It was not sent, since a message is not kept secret. ${advice}`, 'text');
}

/** The vars and secrets of a request. A var that holds a secret is one itself. */
export function givenVarsOf({ vars = {}, secrets = {} }: TaskRequest, background: Background): Vars {
  const given: Vars = {};
  for (const [name, value] of Object.entries(secrets)) {
    expectName(name, 'secrets');
    if (value === '') throw new RequestError('invalid', `The secret {{${name}}} is empty.`, `secrets.${name}`);
    given[name] = new Secret(value);
  }
  const isPasted = pasteTest(background, given);
  for (const [name, value] of Object.entries(vars)) {
    expectName(name, 'vars');
    if (Object.hasOwn(secrets, name))
      throw new RequestError('invalid', `{{${name}}} is both a var and a secret. Give it once.`, `vars.${name}`);
    given[name] = isPasted(String(value)) ? new Secret(String(value)) : value;
  }
  return given;
}

/** One chat's check of a goal, a message or an answer. */
export class Intake {
  readonly #background: Background;
  readonly #around: Venue['around'];
  readonly #given: Vars;

  /** `given` are the vars that come with the words. */
  constructor(background: Background, { around }: Venue, given: Vars = {}) {
    this.#background = background;
    this.#around = around;
    this.#given = given;
  }

  /** Words that can stand as a goal. A message has to, since it becomes one if it is not read. */
  goal(text: string, field: string): void {
    if (text.trim() === '') throw new RequestError('invalid', `The ${field} is empty. Say what is to be done.`, field);
    this.#expectNothingHidden(text, field);
    const sentence = blaming(field, () => sentenceOf({ kind: 'run', sentence: text }));
    this.expectVars(sentence, field);
    const { vars, memory } = this.#background;
    const request = { kind: 'run', sentence, options: { vars: { ...vars.all, ...this.#given } } } as const;
    blaming(field, () => parseGoal(request, { ...this.#around, memory }));
  }

  expectVars(text: string, field: string): void {
    const { vars, memory } = this.#background;
    const lost = vars.lostIn(text, this.#given);
    if (lost) throw new RequestError('invalid', lostSecret(lost), field === 'goal' ? `secrets.${lost}` : field);
    const known = Object.keys({ ...vars.all, ...memory.values, ...this.#given });
    const isKnown = (name: string) => known.some((each) => name === each || name.startsWith(`${each}.`));
    const unknown = placeholdersIn(text).find((name) => !isKnown(name) && name !== LOCKED_APP);
    if (unknown === undefined) return;
    const message = `{{${unknown}}} has no value.${didYouMean(unknown, known)} Send it as a var or a secret of a goal.`;
    throw new RequestError('invalid', message, field);
  }

  files(files: FilePayload[]): void {
    for (const { name } of files) this.#expectNothingHidden(name, 'files');
    blaming('files', () => loadMaterial({ files }));
  }

  #expectNothingHidden(text: string, field: string): void {
    const isSecret = pasteTest(this.#background, this.#given)(text);
    if (!isSecret && !this.#background.secrets.privacy.isIn(text)) return;
    const [what, way] = isSecret
      ? ['the value of a secret', 'Write its name in its place, as in {{password}}.']
      : ['a value that the option mask makes private', 'Send it as a var, and write its name, as in {{account}}.'];
    throw new RequestError('invalid', `${quote(field)} holds ${what}, which would reach the model. ${way}`, field);
  }
}
