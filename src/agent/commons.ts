import { RECORD_VERSION, type DeviceRecord, type GoalRecord, type RunRecord, type Usage } from '../core/record.js';
import { Meter, valuesOf, type Limits } from './limits.js';

/** What the runners of one test's phones have in common: the limits, and one record on one clock. */
export class Commons {
  readonly goals: GoalRecord[] = [];
  /** Those that a goal has had. */
  readonly devices: DeviceRecord[] = [];
  readonly origin = performance.now();
  readonly #limits: Limits;
  readonly #meter: Meter;
  readonly #shares = new Map<string | undefined, Meter>();

  constructor(limits: Limits, meter = new Meter(limits)) {
    this.#limits = limits;
    this.#meter = meter;
  }

  get usage(): Usage {
    return { ...this.#meter.usage };
  }

  get record(): RunRecord {
    const { usage, goals } = this;
    // In the order of their first goals, whichever was the first to start.
    const rank = ({ name }: DeviceRecord) => goals.findIndex(({ device }) => device === name);
    const devices = this.devices.length ? this.devices.toSorted((a, b) => rank(a) - rank(b)) : undefined;
    return { version: RECORD_VERSION, usage, limits: valuesOf(this.#limits), devices, goals };
  }

  /** For goals that have a record and a usage of their own, but count against these limits as that agent's do. */
  aside(agent?: string): Commons {
    return new Commons(this.#limits, new Meter({}, this.meterOf(agent)));
  }

  /** Counts one agent's part of what the test uses. The test's own agent has no name. */
  meterOf(agent: string | undefined): Meter {
    const meter = this.#shares.get(agent) ?? new Meter({}, this.#meter);
    this.#shares.set(agent, meter);
    return meter;
  }
}
