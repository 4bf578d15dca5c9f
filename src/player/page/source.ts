import { DATA_ID, pictureId, type PlayerData } from '../data.js';

function textOf(id: string): string {
  return document.getElementById(id)?.textContent ?? '';
}

/** An override of direction can make a text read as another, so it is spelled out. */
function withoutOverrides(_key: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return value.replace(/[\u202d\u202e]/g, (mark) => `<U+${mark.charCodeAt(0).toString(16).toUpperCase()}>`);
}

export function readData(): PlayerData {
  return JSON.parse(textOf(DATA_ID), withoutOverrides);
}

export function pictureUrl(picture: string): string {
  return `data:image/jpeg;base64,${textOf(pictureId(Number(picture)))}`;
}
