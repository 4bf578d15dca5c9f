import sharp from 'sharp';
import { drawSystem } from './drawing.js';

/** By phone: the last picture and what it was made of. A screen at rest is asked for again and again. */
const lastOf = new WeakMap();

/**
 * A PNG in base64, as large as the screen is in pixels. It is drawn in points and then enlarged, which is several
 * times faster than having Chromium draw every pixel.
 */
export async function screenshot(phone, scene, { isBlack }) {
  const system = isBlack ? undefined : drawSystem(scene);
  const capture = { format: 'png', optimizeForSpeed: true };
  const page = isBlack ? undefined : (await scene.app?.send('Page.captureScreenshot', capture))?.data;
  const parts = [phone.orientation, system, page].join();
  if (lastOf.get(phone)?.parts !== parts) lastOf.set(phone, { parts, png: await compose(scene, { page, system }) });
  return lastOf.get(phone).png;
}

async function compose({ frame, isDark }, { page, system }) {
  const { width, height } = frame.screen;
  const layers = [
    page && { input: Buffer.from(page, 'base64'), left: frame.app.x, top: frame.app.y },
    system && { input: Buffer.from(system), left: 0, top: 0 },
  ];
  const background = isDark || !system ? '#000' : '#f7f7f7';
  const { data, info } = await sharp({ create: { width, height, channels: 3, background } })
    .composite(layers.filter(Boolean))
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const png = await sharp(data, { raw: info })
    .resize(frame.pixels.width, frame.pixels.height, { fit: 'fill', kernel: 'nearest' })
    .png({ compressionLevel: 1 })
    .toBuffer();
  return png.toString('base64');
}
