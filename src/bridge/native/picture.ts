import type { Sharp } from 'sharp';
import { NoPictureError } from '../../core/errors.js';
import type { ScreenSource } from '../../screen/screen.js';
import { CommandError } from '../appium/endpoint.js';
import type { NativePhone } from './phone.js';
import { isWide } from './reader.js';
import { type Remote, unlessRefused } from './remote.js';

const QUALITY = 70;
/** The system's bars are drawn even over a secure screen. They lie within this much of each edge. */
const BARS = 64;
const BLACK = 2;

export async function capture({ remote, reader }: NativePhone): Promise<Buffer> {
  const [png, { default: sharp }] = await Promise.all([
    remote.session.get<string>('/screenshot').catch(explain),
    import('sharp'),
  ]);
  const image = sharp(Buffer.from(png, 'base64'), { autoOrient: true });
  const shot = (await image.metadata()).autoOrient;
  let screen = await reader.latest();
  if (isWide(shot) !== isWide(screen.size)) screen = await reader.read();
  if (!screen.size.width) throw new NoPictureError('the phone has not told its size');
  // WebDriverAgent may hand a turned screen over as it lies in the frame buffer.
  if (isWide(screen.size) && !isWide(shot)) image.rotate(await turnOf(remote));
  // By the width alone, because an app's window can be shorter than the screen.
  const { data, info } = await image
    .resize(screen.size.width)
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const small = () => sharp(data, { raw: { width: info.width, height: info.height, channels: info.channels } });
  if (await isBlack(small(), screen, info.height)) throw new NoPictureError('it comes out black, as a secure one does');
  return small().jpeg({ quality: QUALITY }).toBuffer();
}

/** Degrees clockwise. An app may turn the screen the other way than `setOrientation` does. */
async function turnOf({ session }: Remote): Promise<number> {
  const rotation = await session.get<{ z: number }>('/rotation').catch(unlessRefused);
  return rotation?.z === 90 ? 90 : 270;
}

function explain(error: unknown): never {
  const isSecure =
    error instanceof CommandError && /secure|unable to capture screen/i.test(`${error.kind} ${error.reason}`);
  throw isSecure ? new NoPictureError('the app forbids screenshots of it') : error;
}

/** A dark screen that has nothing on it is not hiding anything. */
async function isBlack(image: Sharp, { size, keyboard, nodes }: ScreenSource, height: number): Promise<boolean> {
  const side = isWide(size) ? BARS : 0;
  const bottom = Math.floor(Math.min(height - BARS, keyboard?.y ?? height)) - 1;
  if (nodes.length === 0 || bottom <= BARS) return false;
  const middle = { left: side, top: BARS, width: size.width - 2 * side, height: bottom - BARS };
  return (await image.extract(middle).raw().toBuffer()).every((level) => level <= BLACK);
}
