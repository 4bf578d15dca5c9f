import type { ScreenNode, ScreenSource } from '../../screen/screen.js';
import type { Chrome } from './chrome.js';
import type { Reading } from './reader.js';

const QUALITY = 70;

/** Resolves to undefined when a dialog opens meanwhile. */
export async function capture(chrome: Chrome, last: Reading | undefined): Promise<Buffer | undefined> {
  const params = { format: 'jpeg', quality: QUALITY, optimizeForSpeed: true };
  const shot = await chrome.send<{ data: string }>('Page.captureScreenshot', params);
  if (!shot) return undefined;
  const jpeg = Buffer.from(shot.data, 'base64');
  if (!last || last.zoom === 1) return jpeg;
  const { default: sharp } = await import('sharp');
  return sharp(jpeg).resize(Math.round(last.source.size.width)).jpeg({ quality: QUALITY }).toBuffer();
}

/** Chrome takes no screenshot while a native dialog is open, so a report gets a drawing of it. */
export async function sketch({ size, nodes }: ScreenSource): Promise<Buffer> {
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${size.height}" font-family="sans-serif" font-size="15">` +
    `<rect width="100%" height="100%" fill="#777"/>${nodes.map(draw).join('')}</svg>`;
  const { default: sharp } = await import('sharp');
  return sharp(Buffer.from(svg)).jpeg({ quality: QUALITY }).toBuffer();
}

function draw({ role, name, value, bounds: { x, y, width, height }, children = [] }: ScreenNode): string {
  const stroke = role === 'text' ? 'none' : '#555';
  const box = `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="6" fill="#fff" stroke="${stroke}"/>`;
  // What was typed may be a secret.
  const label = value === undefined ? name : '•'.repeat(Math.min(value.length, 24));
  const lines = (label.match(/\S.{0,29}(?=\s|$)|\S{30}/gu) ?? []).slice(0, 5);
  const text = lines.map((line, row) => `<text x="${x + 10}" y="${y + 25 + row * 19}">${escapeXml(line)}</text>`);
  return [box, ...text, ...children.map(draw)].join('');
}

function escapeXml(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '').replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
