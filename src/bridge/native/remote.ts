import type { Rect } from '../../core/geometry.js';
import type { Capabilities } from '../appium/capabilities.js';
import { CommandError } from '../appium/endpoint.js';
import type { Session } from '../appium/session.js';
import { type Motion, touch } from '../finger.js';
import type { Presence } from './phone.js';
import { shrink } from './units.js';

const ELEMENT_KEY = 'element-6066-11e4-a52e-4f735466cecf';
type Reference = Record<typeof ELEMENT_KEY, string>;

export const INSTALL_TIMEOUT = 300_000;
export const ALIVE_TIMEOUT = 10_000;

/** A phone's session, in touch units. */
export class Remote {
  readonly session: Session;
  /** How many of the driver's units make one touch unit. */
  readonly scale: number;

  constructor(session: Session, scale = 1) {
    this.session = session;
    this.scale = scale;
  }

  /** One of the driver's `mobile:` methods. */
  mobile<T = void>(method: string, parameters: object = {}, timeout?: number): Promise<T> {
    return this.session.post('/execute/sync', { script: `mobile: ${method}`, args: [parameters] }, timeout);
  }

  touch(motions: Motion[]): Promise<void> {
    return touch(this.session, motions, this.scale);
  }

  async find(using: string, value: string): Promise<string[]> {
    const found = await this.session.post<Reference[]>('/elements', { using, value });
    return found.map((reference) => reference[ELEMENT_KEY]);
  }

  async activeElement(): Promise<string | undefined> {
    const reference = await this.session.get<Reference>('/element/active').catch(unlessGone);
    return reference?.[ELEMENT_KEY];
  }

  /** Undefined once the element has gone. */
  async boundsOf(element: string): Promise<Rect | undefined> {
    const bounds = await this.session.get<Rect>(`/element/${element}/rect`).catch(unlessGone);
    return bounds && shrink(bounds, this.scale);
  }

  /** The lines that are new since the last call. None where the server keeps no such log, as on some grids. */
  async log(type: string): Promise<string[]> {
    const entries = await this.session.post<{ message: string }[]>('/se/log', { type }).catch(unlessRefused);
    return entries?.map(({ message }) => message) ?? [];
  }

  /** As the server settled it, which it reports with or without the prefix. */
  capability(name: string): unknown {
    const capabilities = this.session.driver.capabilities as Capabilities;
    return capabilities[name] ?? capabilities[`appium:${name}`];
  }
}

function unlessGone(error: unknown): undefined {
  if (error instanceof CommandError && ['no such element', 'stale element reference'].includes(error.kind)) return;
  throw error;
}

/** For a command that the driver may refuse. A lost connection is still an error. */
export function unlessRefused(error: unknown): undefined {
  if (error instanceof CommandError) return;
  throw error;
}

/** Both drivers number an app's states as XCTest does. */
export function presenceOf(state: number): Presence {
  if (state <= 1) return 'stopped';
  return state === 4 ? 'in front' : 'behind';
}
