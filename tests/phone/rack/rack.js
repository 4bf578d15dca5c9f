import { refusal } from '../refusal.js';
import { CONTROLS } from './controls.js';
import { PLATFORMS } from './platforms.js';
import { Slot } from './slot.js';

/** All the phones. Drivers and tests call its methods over HTTP, from whichever process they are in. */
export class Rack {
  #engine;
  #slots;
  /** By id: { slot, session }. */
  #sessions = new Map();

  constructor(engine, phones) {
    this.#engine = engine;
    this.#slots = new Map(phones.map((phone) => [phone.udid, new Slot(engine, phone)]));
  }

  /** Without a udid, a driver takes the first phone, whether or not it is in use. */
  async createSession(id, platform, capabilities) {
    const { udid } = capabilities;
    const { Session, absent } = PLATFORMS[platform];
    const slots = [...this.#slots.values()];
    const slot = slots.find(({ phone }) => phone.platform === platform && (!udid || phone.udid === udid));
    if (!slot) throw refusal('SessionNotCreatedError', absent(udid));
    const session = new Session({ id, phone: slot.phone, capabilities });
    const taken = slots.flatMap((other) => (other === slot ? [] : (other.session?.ports ?? [])));
    const port = session.ports.find((it) => taken.includes(it));
    if (port) throw refusal('SessionNotCreatedError', session.portTaken(port));
    const added = await slot.open(session);
    this.#sessions.set(id, { slot, session });
    return added;
  }

  async deleteSession(id) {
    const { slot, session } = this.#sessions.get(id) ?? {};
    this.#sessions.delete(id);
    await slot?.close(session);
  }

  run(id, command, args) {
    const { slot, session } = this.#sessions.get(id) ?? {};
    if (!session || session.isLost) throw refusal('NoSuchDriverError', 'A session is either terminated or not started');
    return slot.run(session, command, args);
  }

  control(udid, name, args) {
    return CONTROLS[name](this.#slot(udid), ...args);
  }

  /** Puts a new phone in its place. */
  async wipe(udid) {
    const slot = this.#slot(udid);
    for (const open of this.#sessions.values()) if (open.slot === slot) open.session.isLost = true;
    this.#slots.set(udid, new Slot(this.#engine, slot.description));
    await Promise.all([...slot.phone.apps.values()].map((app) => app.dispose()));
  }

  stop() {
    return this.#engine.stop();
  }

  #slot(udid) {
    if (this.#slots.has(udid)) return this.#slots.get(udid);
    throw new Error(`There is no phone ${udid}, only ${[...this.#slots.keys()].join(', ')}.`);
  }
}
