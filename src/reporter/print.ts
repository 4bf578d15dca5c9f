// A step has 60 KB for its screenshot, the player's copy of it in base64, and 9 KB of text.
import type { Picture } from '../core/listener.js';
import type { Marks } from '../core/record.js';
import { render } from '../drive/picture.js';

const BYTES = { screenshot: 26_000, player: 18_000 };
/** Each with the share of a device's JPEG that is usually left. To save a picture takes as long as a tap, so it is guessed. */
const QUALITIES = [
  { quality: 70, share: 1 },
  { quality: 50, share: 0.85 },
];
const COARSEST = 40;
const SCALES = [0.8, 0.6, 0.4, 0.25];

async function save(picture: Buffer, format: 'jpeg' | 'webp', scale: number): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  const image = sharp(picture);
  const scaled = image.resize(Math.round((await image.metadata()).width * scale));
  return (format === 'jpeg' ? scaled.jpeg({ quality: COARSEST }) : scaled.webp({ quality: 50, effort: 2 })).toBuffer();
}

/** The picture itself if it is light enough, and otherwise the largest copy of it that is. */
async function fit(picture: Buffer, format: 'jpeg' | 'webp', bytes: number): Promise<Buffer> {
  let lighter = picture;
  for (const scale of [1, ...SCALES]) {
    if (lighter.length <= bytes) break;
    lighter = await save(picture, format, scale);
  }
  return lighter;
}

/** The JPEG that is attached to a step, with its marks drawn. */
export async function screenshotOf(picture: Picture, marks: Marks | undefined): Promise<Buffer> {
  const fitting = QUALITIES.find(({ share }) => picture.jpeg.length * share <= BYTES.screenshot);
  return fit(await render(picture, marks, fitting?.quality ?? COARSEST), 'jpeg', BYTES.screenshot);
}

/** For the player, which draws the marks by itself. */
export async function playerCopyOf(picture: Picture): Promise<Buffer> {
  return fit(await render(picture), 'webp', BYTES.player);
}
