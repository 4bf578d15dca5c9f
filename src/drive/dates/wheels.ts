import { NoOptionError } from '../../core/errors.js';
import type { Setting } from '../../core/moment.js';
import { quote } from '../../core/text.js';
import { turnFor } from '../../screen/pickers/turns.js';
import { PARTS, shownOn, wheelsOn, type Part, type Wheels } from '../../screen/pickers/wheels.js';
import type { Screen } from '../../screen/screen.js';
import { Refusal, touchable } from '../refusal.js';
import type { Picking } from './set-date.js';

/** One wheel may turn another, as the days do the month when they come round. */
const PASSES = 3;
/** Milliseconds for a wheel to come to rest. */
const SPIN = 1500;

function wheelsOf(screen: Screen, { locale, index }: Picking): Wheels {
  return wheelsOn(screen, locale)[index] ?? {};
}

/** Resolves with the wheel's complaint if it has none of the texts. */
async function turn(picking: Picking, part: Part, setting: Setting): Promise<string | undefined> {
  const { operator, locale, today } = picking;
  const turnOn = (screen: Screen) => turnFor(part, wheelsOf(screen, picking), { ...setting, locale, today });
  const { isDone = true, texts = [] } = turnOn(operator.screen) ?? {};
  if (isDone) return undefined;
  for (const text of texts) {
    const wheel = touchable(wheelsOf(operator.screen, picking)[part]);
    const hasIt = await operator
      .send((device) => device.choose(wheel, text))
      .then(
        () => true,
        (error: unknown) => (error instanceof NoOptionError ? false : Promise.reject(error)),
      );
    await operator.look();
    if (!hasIt) continue;
    await operator.until((screen) => turnOn(screen)?.isDone === true, SPIN);
    return undefined;
  }
  return `The ${part} wheel does not offer ${quote(texts[0] ?? '')}`;
}

export async function turnWheels(picking: Picking, setting: Setting): Promise<void> {
  const { operator, locale, today } = picking;
  const wanted = { ...setting, locale, today };
  const parts = PARTS.filter((part) => turnFor(part, wheelsOf(operator.screen, picking), wanted));
  const isSet = (part: Part) => turnFor(part, wheelsOf(operator.screen, picking), wanted)?.isDone;
  let complaint: string | undefined;
  for (let pass = 0; pass < PASSES; pass++) {
    const last = complaint;
    complaint = undefined;
    // A row that is missing may come with a later wheel, as an hour does with its half of the day.
    for (const part of parts) complaint = (await turn(picking, part, setting)) ?? complaint;
    if (parts.every(isSet)) return;
    if (complaint && complaint === last) break;
  }
  const shown = parts.flatMap((part) => wheelsOf(operator.screen, picking)[part] ?? []).map(shownOn);
  throw new Refusal(`${complaint ?? 'The wheels do not stay on that value'}. They show ${quote(shown.join(' '))}`);
}
