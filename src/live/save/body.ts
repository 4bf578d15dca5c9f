import type { Secrets } from '../../core/secrets.js';
import { quote } from '../../core/text.js';
import { Names, stringOf } from '../../flows/export/syntax.js';
import { portablePath } from '../../flows/store/names.js';
import { fill, varsIn } from '../../screen/pattern.js';
import type { Script } from '../store/store.js';
import type { Venue } from '../venue.js';
import { answersOf, assertion } from './answers.js';
import { Attachments } from './attachments.js';
import { callsOf, textsOf, type DeviceCall } from './deeds.js';
import { call, statement, type Code, type Fields } from './source.js';
import { nameOf, type Turn } from './turn.js';
import { isConfidential, Values, withoutConfidences } from './values.js';

export type Name = 'agent' | 'device' | 'team' | 'expect' | 'secret' | 'workflow';

export interface Setting {
  project: Pick<Venue['project'], 'dir' | 'isSpec'>;
  /** The spec's path. */
  spec: string;
  secrets: Secrets;
  env: NodeJS.ProcessEnv;
  /** The identifiers that a paused test may have already. */
  taken?: string[];
}

/** The statements of a saved test, and all that they need around them. */
export class Body {
  readonly statements: string[] = [];
  /** The fixtures and imports that it uses. */
  readonly uses = new Set<Name>();
  readonly problems: string[] = [];
  /** A statement holds what no file may. */
  isConfidential = false;
  readonly values: Values;
  readonly attachments: Attachments;
  readonly #setting: Setting;
  readonly #names: Names;

  constructor(turns: Turn[], setting: Setting) {
    this.#setting = setting;
    this.#names = new Names(setting.taken ?? []);
    this.values = new Values(setting);
    this.attachments = new Attachments(setting.spec);
    for (const turn of turns) this.#add(turn, this.values.declare(turn));
    if (this.values.hasSecrets) this.uses.add('secret');
    this.problems.push(...this.values.problems);
  }

  #add(turn: Turn, vars: Fields): void {
    const { script } = turn;
    switch (script.kind) {
      case 'goal':
        this.#expectPublic(turn, [script.sentence]);
        this.uses.add('agent');
        return this.#addRun(turn, call('agent.run', script.sentence, { vars, ...this.#optionsOf(turn) }));
      case 'workflow':
        this.uses.add('team').add('workflow');
        return this.#addRun(turn, call('team.run', this.#workflowOf(turn, script), { vars }));
      case 'manual': {
        const { calls, problems } = callsOf(script.deeds);
        this.problems.push(...problems);
        for (const each of calls) this.statements.push(statement('await ', this.#deviceCall(turn, each, vars)));
      }
    }
  }

  #addRun(turn: Turn, run: Code): void {
    const answers = answersOf(turn);
    const name = answers.length > 0 && this.#names.from(turn.script.kind === 'goal' ? 'answer' : 'result');
    this.statements.push(statement(name ? `const ${name} = await ` : 'await ', run));
    for (const { step, text } of answers) {
      const subject = step === undefined ? `${name}` : `${name}.outputs[${stringOf(step)}]`;
      this.uses.add('expect');
      this.statements.push(statement('', assertion(subject, withoutConfidences(text, this.#setting.secrets))));
    }
  }

  #workflowOf(turn: Turn, { definition: { name, steps } }: Extract<Script, { kind: 'workflow' }>): Code {
    this.#expectPublic(turn, [name, ...steps.flatMap((step) => [step.name, step.goal, step.output ?? ''])]);
    const options = this.#optionsOf(turn);
    return call('workflow', { name, steps: steps.map((step) => ({ ...step, ...options })) });
  }

  #deviceCall(turn: Turn, made: DeviceCall, vars: Fields): Code {
    this.uses.add('device');
    if (made.do === 'open') {
      this.#expectPublic(turn, [made.address]);
      return made.address ? call('device.openLink', made.address) : call('device.launch');
    }
    this.#expectPublic(turn, textsOf(made.target));
    if (made.do === 'tap') return call('device.tap', made.target);
    const [name] = varsIn(made.text);
    const text = name === undefined ? this.values.write('text', fill(made.text, {})) : vars[name];
    return call('device.type', made.target, text ?? '');
  }

  #optionsOf(turn: Turn): Fields {
    const [{ project }, { task }] = [this.#setting, turn];
    this.#expectPublic(turn, task.files);
    if (turn.files.length < task.files.length)
      this.problems.push(`The files of ${nameOf(task)} are gone. Send the goal again with them.`);
    const files = turn.files.map((file) => {
      const copy = this.attachments.add(file);
      if (project.isSpec(copy))
        this.problems.push(
          `Playwright would take the file ${quote(file.name)} for a spec. Send it under another name.`,
        );
      return portablePath(project.dir, copy);
    });
    return { files, effort: task.effort };
  }

  /** A text may have been sent before anybody said that it is a secret. */
  #expectPublic({ task }: Turn, texts: string[]): void {
    if (!texts.some((text) => isConfidential(text, this.#setting.secrets))) return;
    this.isConfidential = true;
    const name = nameOf({ ...task, goal: withoutConfidences(task.goal, this.#setting.secrets) });
    this.problems.push(`${name} holds a secret or a private value, and a spec may not. Send it as a var.`);
  }
}
