import { isDeepStrictEqual } from 'node:util';
import type { Device } from '../bridge/device.js';
import type { Rect } from '../core/geometry.js';
import type { Picture } from '../core/listener.js';
import { everything } from '../screen/blanks.js';
import type { ScreenMask } from '../screen/mask.js';

const TRIES = 3;

/**
 * A picture that is taken between two looks, which have to agree on where the secrets are. One that keeps moving
 * could be anywhere, so then all is blanked. `known` are the blanks of a look that was only just taken.
 */
export async function photograph(device: Device, mask: ScreenMask, known?: Rect[]): Promise<Picture> {
  const look = async () => mask.apply(await device.look(0));
  let before = known ?? (await look()).blanks;
  for (let tries = 1; ; tries++) {
    const jpeg = await device.screenshot();
    const { blanks, source } = await look();
    if (isDeepStrictEqual(before, blanks)) return { jpeg, blanks };
    if (tries === TRIES) return { jpeg, blanks: [everything(source.size)] };
    before = blanks;
  }
}
