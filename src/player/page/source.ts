import { DATA_ID, pictureId, ZIPPED, type PlayerData } from '../data.js';

function textOf(id: string): string {
  return document.getElementById(id)?.textContent ?? '';
}

/** An override of direction can make a text read as another, so it is spelled out. JSON holds one as it is. */
function withoutOverrides(json: string): string {
  return json.replace(/[\u202d\u202e]/g, (mark) => `<U+${mark.charCodeAt(0).toString(16).toUpperCase()}>`);
}

function unzip(base64: string): Promise<string> {
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream('gzip'))).text();
}

export async function readData(): Promise<PlayerData> {
  const isZipped = document.getElementById(DATA_ID)?.getAttribute('type') === ZIPPED;
  return JSON.parse(withoutOverrides(isZipped ? await unzip(textOf(DATA_ID)) : textOf(DATA_ID)));
}

export function pictureUrl(picture: string): string {
  const base64 = textOf(pictureId(Number(picture)));
  // A WebP file starts with "RIFF".
  return `data:image/${base64.startsWith('UklG') ? 'webp' : 'jpeg'};base64,${base64}`;
}
