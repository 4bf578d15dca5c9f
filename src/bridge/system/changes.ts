import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod/v4';
import { DeviceError, messageOf } from '../../core/errors.js';
import type { Note } from '../pool/note.js';
import type { Dials, Place, State } from './system.js';
import { until } from './until.js';

/** The state from before a test, of what it has changed. */
export type Before = Partial<State>;

export const beforeSchema: z.ZodType<Before> = z
  .object({
    network: z.object({ wifi: z.boolean(), data: z.boolean(), airplaneMode: z.boolean() }),
    location: z.object({ latitude: z.number(), longitude: z.number() }).nullable(),
    clipboard: z.string(),
    enrolment: z.boolean(),
  })
  .partial();

/** In the order of undoing. The network is first, since a web app needs it to be brought back for the others. */
const TITLES: Record<keyof State, string> = {
  network: 'the network',
  location: 'the location',
  clipboard: 'the clipboard',
  enrolment: 'the biometric enrolment',
};
const NAMES = Object.keys(TITLES) as (keyof State)[];

/** How long a phone may take to show a change. A position has to come round as a fix. */
const PATIENCE: Record<keyof State, number> = { network: 5000, location: 20_000, clipboard: 2000, enrolment: 2000 };
/** In degrees, about ten metres. Drivers round. */
const NEAR = 1e-4;

/** Turns a phone's dials, sees that they have moved, and turns them back. */
export class Changes {
  readonly before: Before;
  readonly #dials: Dials;
  /** Tells the phone's next holder, should this process be killed. */
  readonly #note: Note<Before>;

  constructor(dials: Dials, note: Note<Before>, before: Before = {}) {
    this.#dials = dials;
    this.#note = note;
    this.before = { ...before };
  }

  /** A write that fails may still have been carried out, so the way back is noted first. */
  async set<Name extends keyof State>(name: Name, value: State[Name]): Promise<void> {
    await this.original(name);
    await this.#write(name, value);
  }

  /** The value from before the first change, which from now on will be put back. */
  async original<Name extends keyof State>(name: Name): Promise<State[Name]> {
    if (!(name in this.before)) {
      this.before[name] = await this.#dials[name].read();
      await this.#save();
    }
    return this.before[name] as State[Name];
  }

  /** Undoes all that it can, and resolves to what it could not, with the reason. */
  async undo(): Promise<string | undefined> {
    const names = NAMES.filter((name) => name in this.before);
    const failures: [string, unknown][] = [];
    for (const name of names) await this.#restore(name).catch((error: unknown) => failures.push([TITLES[name], error]));
    if (names.length > 0) await this.#save();
    const [first] = failures;
    return first && `Could not put back ${failures.map(([title]) => title).join(' and ')}. ${messageOf(first[1])}`;
  }

  async #restore<Name extends keyof State>(name: Name): Promise<void> {
    const value = this.before[name] as State[Name];
    await (this.#dials[name].restore?.(value) ?? this.#write(name, value));
    delete this.before[name];
  }

  async #write<Name extends keyof State>(name: Name, value: State[Name]): Promise<void> {
    const dial = this.#dials[name];
    await dial.write(value);
    if (await until(async () => isSame(await dial.read(), value), PATIENCE[name])) return;
    const advice = dial.advice ?? 'Try an emulator or a simulator on this machine.';
    throw new DeviceError(`The driver took the command, but ${TITLES[name]} did not change. ${advice}`);
  }

  /** Anyone on the machine can read the note, so whoever acts on it empties the clipboard. */
  #save(): Promise<void> {
    const { before } = this;
    if (Object.keys(before).length === 0) return this.#note.discard();
    return this.#note.write({ ...before, ...('clipboard' in before && { clipboard: '' }) });
  }
}

function isSame(a: unknown, b: unknown): boolean {
  if (!isPlace(a) || !isPlace(b)) return isDeepStrictEqual(a, b);
  return Math.abs(a.latitude - b.latitude) < NEAR && Math.abs(a.longitude - b.longitude) < NEAR;
}

function isPlace(value: unknown): value is Place {
  return typeof value === 'object' && value !== null && 'latitude' in value;
}
