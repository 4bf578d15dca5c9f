// A scripted person who watches a goal, with a real hand on the test's device.
import { Hand } from '../../dist/agent/companion/hand.js';
import { performerOf } from '../../dist/fixtures/agent.js';
import { labelOf } from '../../dist/screen/context.js';
import { buildScreen } from '../../dist/screen/screen.js';

async function personAt(slot, agent) {
  const [device, hand] = [await slot.device(), new Hand(slot.mask)];
  const waiting: unknown[] = [];
  const unexpected = (what) => Promise.reject(new Error(`Nobody expected ${JSON.stringify(what)}`));
  const person = {
    earlier: [] as { goal: string; outcome: string }[],
    /** The goal as it was last amended. */
    goal: undefined,
    /** The record of the last goal. */
    record: undefined,
    questions: [] as unknown[],
    troubles: [] as unknown[],
    locks: 0,
    /** By the number of steps after which they happen, once. */
    after: {} as Record<number, () => unknown>,
    onQuestion: unexpected,
    onTrouble: unexpected,
    onLock: unexpected,

    say: (addition) => void waiting.push({ said: typeof addition === 'string' ? { text: addition } : addition }),
    async do(gesture) {
      const deed = await hand.do(device, gesture, new AbortController().signal);
      waiting.push({ did: deed });
      return deed;
    },
    /** Off its middle, as a finger is. */
    async pointOn(label, nth = 0) {
      const { elements } = buildScreen(await device.look(1000));
      const { x, y, width, height } = elements.filter((element) => labelOf(element) === label)[nth].bounds;
      return { x: x + width * 0.4, y: y + height * 0.6 };
    },
    tap: async (label, nth = 0) => person.do({ do: 'tap', at: await person.pointOn(label, nth) }),

    run: (sentence, options = {}) => performerOf(agent)({ kind: 'run', sentence, options, companion }),
  };
  const companion = {
    earlier: person.earlier,
    async checkIn() {
      const { length } = person.record.steps;
      const act = person.after[length];
      delete person.after[length];
      await act?.();
      return waiting.splice(0);
    },
    async ask(question) {
      person.questions.push(question);
      await person.onQuestion(question);
    },
    advise(trouble) {
      person.troubles.push(trouble);
      return person.onTrouble(trouble);
    },
    async whileLocked(unlocked) {
      person.locks++;
      await person.onLock('a lock');
      await unlocked;
    },
    onAmended: (goal) => (person.goal = goal),
  };
  return person;
}

export const personFixtures = {
  async person({ _agentSlots: [slot], _agentArchive: archive, agent }, use) {
    const person = await personAt(slot, agent);
    // The archive is the one fixture that is shown the test's record while it grows.
    const around = archive.around.bind(archive);
    archive.around = (listener, upcoming) => {
      Object.defineProperty(person, 'record', { get: () => upcoming.record().goals.at(-1) });
      return around(listener, upcoming);
    };
    await use(person);
  },
};
