import type { DeviceRecord, LimitsRecord, RunRecord } from '../core/record.js';
import { count, dollars, printable } from '../core/text.js';
import { unpricedInGoals, type Usage } from '../core/usage.js';

/** What a test used and ran on, in words. Its hooks may have had agents of their own, and each has a record. */
export interface Facts {
  /** In dollars. */
  spent: number;
  cost: string;
  steps: string;
  tokens: string;
  calls: string;
  heals: string[];
  models: string[];
  phones: string[];
  platforms: string[];
  flows: string[];
}

const figure = (amount: number) => amount.toLocaleString('en-US');

function distinct(texts: (string | undefined)[]): string[] {
  return [...new Set(texts.filter((text) => text !== undefined).map(printable))];
}

function phoneOf({ phone, version }: DeviceRecord): string | undefined {
  return phone && version ? `${phone} (${version})` : phone;
}

export function factsOf(records: RunRecord[]): Facts {
  const used = (key: keyof Usage) => records.reduce((sum, { usage }) => sum + usage[key], 0);
  // Each agent has the whole of a limit to itself.
  const against = (amount: number, key: keyof LimitsRecord, write = figure) => {
    const limit = records.reduce((sum, { limits }) => sum + (limits?.[key] ?? Infinity), 0);
    return limit === Infinity ? write(amount) : `${write(amount)} of ${write(limit)}`;
  };
  const goals = records.flatMap((record) => record.goals);
  const devices = records.flatMap((record) => record.devices ?? []);
  const unpriced = unpricedInGoals(goals);
  const caveat = used('cost')
    ? ` (and ${count(unpriced, 'token')} of no known price)`
    : ' (free, or of no known price)';
  return {
    spent: used('cost'),
    cost: against(used('cost'), 'dollars', dollars) + (unpriced ? caveat : ''),
    steps: against(used('steps'), 'steps'),
    tokens: against(used('inputTokens') + used('outputTokens'), 'tokens'),
    calls: count(used('calls'), 'model call'),
    heals: distinct(goals.flatMap(({ heals }) => heals)),
    models: distinct(goals.flatMap(({ models = [] }) => models)),
    phones: distinct(devices.map(phoneOf)),
    platforms: distinct(devices.map(({ platform }) => platform)),
    flows: distinct(records.map(({ flows }) => flows)),
  };
}
