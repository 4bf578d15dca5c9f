import type { Touchable } from '../bridge/device.js';
import type { Upload } from '../core/files.js';
import { quote } from '../core/text.js';
import type { Operator } from './operator.js';
import { Refusal } from './refusal.js';

/** Gives out one of the goal's files by its name. */
export type Tray = (name: string) => Upload | undefined;

/** `names` are set apart by slashes, which no file's name can hold. */
export async function attach(operator: Operator, on: Touchable, { names, tray }: { names: string; tray?: Tray }) {
  const files = names.split('/').map((name) => {
    const file = tray?.(name.trim());
    if (!file) throw new Refusal(`The option files has no ${quote(name.trim())}`);
    return file;
  });
  const problem = await operator.send((device) => device.attach(on.point, files));
  if (problem) throw new Refusal(problem);
}
