import type { Size } from '../core/geometry.js';
import type { Entry, RunRecord } from '../core/record.js';

interface PackedPicture {
  size: Size;
  base64: string;
}

interface Packed {
  record: RunRecord;
  pictures: PackedPicture[];
  screens: string[];
}

/** Undefined for what is not a picture: the page does without it. Only the header is read. */
async function sizeOf(body: Buffer): Promise<Size | undefined> {
  const { default: sharp } = await import('sharp');
  try {
    const { width, height } = await sharp(body).metadata();
    return { width, height };
  } catch {
    return undefined;
  }
}

/** The distinct pictures that the record names, and the index among them for each name. */
async function packPictures(record: RunRecord, bodies: ReadonlyMap<string, Buffer>) {
  const names = new Set(record.goals.flatMap((goal) => [...goal.steps, ...goal.findings]).map((each) => each.picture));
  const read = await Promise.all(
    [...bodies]
      .filter(([name]) => names.has(name))
      .map(async ([name, body]) => ({ name, body, size: await sizeOf(body) })),
  );
  const pictures: PackedPicture[] = [];
  const indexes = new Map<string | undefined, string>();
  for (const { name, body, size } of read) {
    if (!size) continue;
    const base64 = body.toString('base64');
    const known = pictures.findIndex((picture) => picture.base64 === base64);
    indexes.set(name, String(known >= 0 ? known : pictures.push({ size, base64 }) - 1));
  }
  return { pictures, indexes };
}

/** Takes the pictures and the screens' texts out of a record, so that equal ones are stored once. */
export async function pack(record: RunRecord, bodies: ReadonlyMap<string, Buffer>): Promise<Packed> {
  const { pictures, indexes } = await packPictures(record, bodies);
  const screens: string[] = [];
  const indexOf = (screen: string) =>
    String(screens.includes(screen) ? screens.indexOf(screen) : screens.push(screen) - 1);
  const packEntry = <Kind extends Entry>(entry: Kind): Kind => ({
    ...entry,
    picture: indexes.get(entry.picture),
    thinking: entry.thinking && { ...entry.thinking, screen: entry.thinking.screen && indexOf(entry.thinking.screen) },
  });
  const goals = record.goals.map((goal) => ({
    ...goal,
    steps: goal.steps.map(packEntry),
    findings: goal.findings.map(packEntry),
  }));
  return { record: { ...record, goals }, pictures, screens };
}
