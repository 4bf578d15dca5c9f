import { RECORD_VERSION, type DeviceRecord, type GoalRecord, type RunRecord } from '../core/record.js';
import type { Usage } from '../core/usage.js';
import { limitsRecordOf, type Limits } from './limits.js';
import { Meter } from './meter.js';

/** What the runners of one test's phones have in common: the limits, and one record on one clock. */
export class Commons {
  readonly goals: GoalRecord[] = [];
  /** Those that a goal has had. */
  readonly devices: DeviceRecord[] = [];
  readonly #limits: Limits;
  readonly #meter: Meter;
  readonly #shares = new Map<string | undefined, Meter>();
  #origin = performance.now();

  constructor(limits: Limits, meter = new Meter(limits)) {
    this.#limits = limits;
    this.#meter = meter;
  }

  /** The `performance.now()` from which the record's times are counted. */
  get origin(): number {
    return this.#origin;
  }

  get usage(): Usage {
    return { ...this.#meter.usage };
  }

  get record(): RunRecord {
    const { usage, goals } = this;
    // In the order of their first goals, whichever was the first to start.
    const rank = ({ name }: DeviceRecord) => goals.findIndex(({ device }) => device === name);
    const devices = this.devices.length ? this.devices.toSorted((a, b) => rank(a) - rank(b)) : undefined;
    return { version: RECORD_VERSION, usage, limits: limitsRecordOf(this.#limits), devices, goals };
  }

  /** For goals that have a record and a usage of their own, but count against these limits as that agent's do. */
  aside(agent?: string): Commons {
    return new Commons(this.#limits, new Meter({}, this.meterOf(agent)));
  }

  /** Carries on from the record of an earlier process, with what that has used. */
  after(earlier: RunRecord | undefined): this {
    if (!earlier) return this;
    Object.assign(this.#meter.usage, earlier.usage);
    this.goals.push(...earlier.goals);
    this.devices.push(...(earlier.devices ?? []));
    this.#origin -= Math.max(0, ...earlier.goals.map(({ start = 0, duration }) => start + duration));
    return this;
  }

  /** Counts one agent's part of what the test uses. The test's own agent has no name. */
  meterOf(agent: string | undefined): Meter {
    const meter = this.#shares.get(agent) ?? new Meter({}, this.#meter);
    this.#shares.set(agent, meter);
    return meter;
  }
}
