import { Amendment } from '../../agent/companion/amend.js';
import type { Addition, Worded } from '../../agent/companion/companion.js';
import { Meter } from '../../agent/meter.js';
import { rootOf } from '../../agent/memory.js';
import { placeholdersIn, type Vars } from '../../core/vars.js';
import type { LiveChat } from '../engine/chat.js';
import { lostSecret } from '../engine/intake.js';
import type { Task } from '../engine/task.js';
import { RequestError } from '../live.js';
import type { Venue } from '../venue.js';
import { withGoal } from './amend.js';
import { usableIn } from './named.js';
import { outlineOf, type Definition, type Plan } from './plan.js';
import { drawUp } from './planner.js';

/** What a task for several phones is to do. It keeps the task's script up to date, as that is all that a restart leaves. */
export class Proposal {
  readonly chat: LiveChat;
  readonly task: Task;
  #phones: string[];
  #sentence: string;
  /** The chat's, as they were when the goal was sent. */
  #vars: Vars;
  #definition: Definition = { name: '', steps: [] };

  /** After a restart, which may have lost a secret that it needs. */
  static recall(chat: LiveChat, task: Task): Proposal {
    const script = chat.scripts[task.id];
    if (script?.kind !== 'workflow') throw new RequestError('conflict', 'The plan was not kept. Send the goal again.');
    const proposal = new Proposal({ chat, task }, script);
    proposal.#vars = { ...proposal.#vars, ...script.vars };
    proposal.#definition = script.definition;
    const lost = chat.vars.lostIn(proposal.#words);
    if (lost) throw new RequestError('conflict', lostSecret(lost));
    return proposal;
  }

  constructor(
    { chat, task }: Pick<Proposal, 'chat' | 'task'>,
    { sentence, phones }: Pick<Plan, 'sentence' | 'phones'>,
  ) {
    this.chat = chat;
    this.task = task;
    this.#sentence = sentence;
    this.#phones = phones;
    this.#vars = chat.vars.all;
  }

  /** Those that the goal and its steps name. An output that the chat has kept comes from there, as it would in a spec. */
  get vars(): Vars {
    const kept = this.chat.memory.values;
    const named = placeholdersIn(this.#words).filter((name) => !Object.hasOwn(kept, rootOf(name)));
    return Object.fromEntries(Object.entries(this.#vars).filter(([name]) => named.includes(name)));
  }

  get plan(): Plan {
    const [sentence, phones, definition] = [this.#sentence, this.#phones, this.#definition];
    return { kind: 'workflow', sentence, phones, definition, ...this.chat.vars.write(this.vars) };
  }

  get #words(): string {
    const steps = this.#definition.steps;
    return [this.#sentence, ...steps.flatMap(({ goal, vars = {} }) => [goal, ...Object.values(vars)])].join('\n');
  }

  /** Has the model plan it, or change the last plan as the person asks. A change may name more phones. */
  async draw(changes: Addition[], { around, flows, berths }: Venue): Promise<void> {
    const { chat, task } = this;
    const goal = new Amendment({ sentence: this.#sentence, vars: this.#vars }, chat.secrets);
    const { length } = goal.sentence;
    for (const change of changes) goal.join(change);
    const [definition, { effort, files }] = [this.#definition, task.data];
    const text = goal.sentence.slice(length).replace(/^\.? /, '');
    const phones = [...new Set([...this.#phones, ...usableIn(text, berths)])];
    const change = changes.length ? { outline: outlineOf({ definition, phones }), text } : undefined;
    const account = new Meter({}, chat.commons.meterOf(undefined));
    task.chronicle.count(account.usage);
    const own = { memory: chat.memory, mask: chat.phone.berth.mask, signal: task.signal, mode: flows.mode, account };
    const wish = { goal, phones, effort, files, change, earlier: chat.before(task) };
    const drawn = await drawUp(wish, { ...around, ...own });
    this.#sentence = goal.sentence;
    this.#phones = phones;
    this.#keep(drawn, goal.vars);
  }

  /** Notes what a person has added to a step as it ran. */
  amend(step: string, goal: Worded): void {
    const { definition, vars } = withGoal({ definition: this.#definition, vars: this.#vars }, step, goal);
    const added = Object.entries(vars).filter(([name]) => !Object.hasOwn(this.#vars, name));
    this.chat.vars.addSecretsOf(Object.fromEntries(added));
    this.#keep(definition, vars);
    this.chat.logbook.keepVars(this.task.id, vars);
    this.task.changed();
  }

  #keep(definition: Definition, vars: Vars): void {
    this.#definition = definition;
    this.#vars = vars;
    this.chat.scripts[this.task.id] = this.plan;
  }
}
