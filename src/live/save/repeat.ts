// Does a turn again as a spec would: with nobody to ask, and no knowledge of the chat's other turns.
import { parseScript } from '../../agent/script.js';
import { abortable } from '../../core/abort.js';
import type { Vars } from '../../core/vars.js';
import { fill, varsIn } from '../../screen/pattern.js';
import type { LiveChat } from '../engine/chat.js';
import type { Stint } from '../engine/stint.js';
import { runPlan } from '../several/crew.js';
import { answerOf } from '../several/present.js';
import { callsOf, type DeviceCall } from './deeds.js';
import type { Turn } from './turn.js';

interface Occasion {
  chat: LiveChat;
  /** The first is on the chat's own phone. */
  stints: [Stint, ...Stint[]];
  vars: Vars;
  signal: AbortSignal;
}

async function repeatCall(stint: Stint, call: DeviceCall, vars: Vars): Promise<unknown> {
  if (call.do === 'open')
    return stint.phone.use((device) => (call.address ? device.open(call.address) : device.launch()));
  if (call.do === 'tap') return stint.perform(parseScript({ ...call, options: {} }));
  const [name] = varsIn(call.text);
  const text = name === undefined ? fill(call.text, {}) : vars[name];
  return stint.perform(parseScript({ ...call, text, options: {} }));
}

/** Resolves to the answer. */
export async function repeat({ script, task, files }: Turn, occasion: Occasion): Promise<string | undefined> {
  const { stints, vars, signal } = occasion;
  const [own] = stints;
  const options = { effort: task.effort, files };
  switch (script.kind) {
    case 'goal': {
      const { record } = await own.perform({ kind: 'run', sentence: script.sentence, options: { ...options, vars } });
      return typeof record?.output === 'string' ? record.output : undefined;
    }
    case 'workflow':
      return answerOf(script, await runPlan(script, { ...occasion, options }));
    case 'manual':
      for (const call of callsOf(script.deeds).calls) await abortable(signal, () => repeatCall(own, call, vars));
      return undefined;
  }
}
