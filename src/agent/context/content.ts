// Tells what a file is by its bytes, and makes it fit for a model.
import path from 'node:path';
import { ConfigError } from '../../core/errors.js';
import type { FilePayload, Upload } from '../../core/files.js';
import { quote } from '../../core/text.js';
import { decode, withLineFeeds } from '../../flows/store/source.js';
import type { ModelPicture } from '../../model/model.js';

/** Pixels. Small print on a photographed receipt can still be read. */
const LONGEST_SIDE = 1280;

const PICTURES = {
  'image/png': /^89504e470d0a1a0a/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^474946383[79]61/,
  'image/webp': /^52494646.{8}57454250/,
};

/** The bytes do not tell one kind of text from another, and a browser goes by the name too. */
const TEXTS: Record<string, string> = {
  '.csv': 'text/csv',
  '.html': 'text/html',
  '.json': 'application/json',
  '.md': 'text/markdown',
  '.svg': 'image/svg+xml',
  '.xml': 'text/xml',
};

export type GivenFile = Upload & ({ kind: 'picture' } | { kind: 'text'; text: string });

/** Undefined for anything but text in UTF-8, or in UTF-16 with its mark. A PDF can be all ASCII. */
export function textOf(bytes: Buffer): string | undefined {
  const { text, badLine } = decode(bytes);
  return badLine || text.includes('\0') || text.startsWith('%PDF-') ? undefined : withLineFeeds(text);
}

export function identify({ name, buffer, mimeType }: FilePayload): GivenFile {
  const head = buffer.toString('hex', 0, 12);
  const [picture] = Object.entries(PICTURES).find(([, magic]) => magic.test(head)) ?? [];
  if (picture) return { name, buffer, mimeType: mimeType ?? picture, kind: 'picture' };
  const text = textOf(buffer);
  if (text === undefined) {
    throw new ConfigError(
      `The file ${quote(name)} is neither a picture (PNG, JPEG, GIF or WebP) nor text in UTF-8. Save it again as one of these.`,
    );
  }
  const type = mimeType ?? TEXTS[path.extname(name).toLowerCase()] ?? 'text/plain';
  return { name, buffer, mimeType: type, kind: 'text', text };
}

/** Upright, on white, and without what a camera notes, such as the place. */
export async function scaledDown({ name, buffer }: Upload): Promise<ModelPicture> {
  const { default: sharp } = await import('sharp');
  const { data, info } = await sharp(buffer)
    .rotate()
    .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: '#fff' })
    .jpeg({ quality: 80 })
    .toBuffer({ resolveWithObject: true })
    .catch((cause: unknown) => {
      throw new ConfigError(`The picture ${quote(name)} is damaged, so no model can read it. Save it again.`, {
        cause,
      });
    });
  return { jpeg: data, size: { width: info.width, height: info.height } };
}
