import { gzipSync } from 'node:zlib';
import { escapeHtml } from '../core/html.js';
import type { RunRecord } from '../core/record.js';
import { readBundle, type Bundle } from './bundle.js';
import { DATA_ID, pictureId, ZIPPED, type Outcome, type PlayerData } from './data.js';
import { embedJson } from './html.js';
import { pack } from './pack.js';

export interface PlayerInput {
  title: string;
  record: RunRecord;
  /** JPEG or WebP pictures without marks, by the names that the record's entries give. */
  pictures: ReadonlyMap<string, Buffer>;
  outcome?: Outcome;
  retry?: number;
  /** Takes in the heals of the record's `healedFlows`. */
  acceptCommand?: string;
}

/** Bytes. Up to here the page stays within its 150 KB, and its data can be read and searched as it is. */
const LONGEST_JSON = 75_000;

let bundle: Bundle | undefined;

function dataElement(data: PlayerData): string {
  const json = embedJson(data);
  const [type, text] =
    Buffer.byteLength(json) > LONGEST_JSON ? [ZIPPED, gzipSync(json).toString('base64')] : ['application/json', json];
  return `<script type="${type}" id="${DATA_ID}">${text}</script>`;
}

/** A run as one HTML page that needs nothing else, and may load nothing else. */
export async function playerPage({ record, pictures, ...about }: PlayerInput): Promise<string> {
  const { script, style, policy } = (bundle ??= readBundle(import.meta.url));
  const packed = await pack(record, pictures);
  const data: PlayerData = { ...about, ...packed, pictures: packed.pictures.map(({ size }) => size) };
  return [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${policy}; img-src data:">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${escapeHtml(about.title.trim() || 'Agent run')}</title>`,
    '<link rel="icon" href="data:,">',
    `<style>${style}</style>`,
    '<body>',
    '<noscript>The player needs JavaScript. If this site forbids it, save the file and open it from the disk.</noscript>',
    dataElement(data),
    ...packed.pictures.map(({ base64 }, at) => `<script type="text/plain" id="${pictureId(at)}">${base64}</script>`),
    `<script>${script}</script>`,
    '</html>',
  ].join('\n');
}
