import { shortHash } from '../core/digest.js';
import type { Point, Rect } from '../core/geometry.js';
import type { Picture } from '../core/listener.js';
import type { Marks } from '../core/record.js';

const INK = '#ff2d78';
/** How far a mark is drawn beyond its box or its point. */
const REACH = 16;
/** A patch is the square round a point, shrunk to a grid of colours. */
const PATCH = { side: 48, cells: 6, tolerance: 40 };

async function load(jpeg: Buffer) {
  const { default: sharp } = await import('sharp');
  return sharp(jpeg);
}

function rect({ x, y, width, height }: Rect, style: string): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" ${style}/>`;
}

function drawing({ boxes, path }: Marks): string {
  const [from, to] = path;
  return [
    ...boxes.map((box) => rect(box, `rx="6" fill="none" stroke="#fff" stroke-width="5"`)),
    ...boxes.map((box) => rect(box, `rx="6" fill="none" stroke="${INK}" stroke-width="3"`)),
    from &&
      `<circle cx="${from.x}" cy="${from.y}" r="13" fill="${INK}" fill-opacity=".4" stroke="#fff" stroke-width="2"/>`,
    from && to && `<path d="M${from.x} ${from.y}L${to.x} ${to.y}" stroke="${INK}" stroke-width="4"/>`,
    to && `<circle cx="${to.x}" cy="${to.y}" r="6" fill="${INK}"/>`,
  ].join('');
}

/** The rows of the picture that these shapes touch. To lay a drawing over all of it takes twice as long. */
function bandOf(shapes: Rect[], height: number): { top: number; rows: number } {
  const first = Math.floor(Math.min(...shapes.map(({ y }) => y))) - REACH;
  const last = Math.ceil(Math.max(...shapes.map((shape) => shape.y + shape.height))) + REACH;
  const top = Math.max(0, Math.min(first, height - 1));
  return { top, rows: Math.max(1, Math.min(last, height) - top) };
}

/** The picture as it may be shown: secrets blanked, marks drawn. */
export async function render({ jpeg, blanks }: Picture, marks?: Marks, quality = 70): Promise<Buffer> {
  const shapes = blanks.map((blank) => rect(blank, 'fill="#222"')).join('') + (marks ? drawing(marks) : '');
  if (!shapes) return jpeg;
  const image = await load(jpeg);
  const { width, height } = await image.metadata();
  const spots = (marks?.path ?? []).map((point) => ({ ...point, width: 0, height: 0 }));
  const { top, rows } = bandOf([...blanks, ...(marks?.boxes ?? []), ...spots], height);
  const frame = `width="${width}" height="${rows}" viewBox="0 ${top} ${width} ${rows}"`;
  const overlay = `<svg xmlns="http://www.w3.org/2000/svg" ${frame}>${shapes}</svg>`;
  return image
    .composite([{ input: Buffer.from(overlay), left: 0, top }])
    .jpeg({ quality })
    .toBuffer();
}

/** Equal only for pictures that are the same to the pixel. */
export function pictureHash({ jpeg }: Pick<Picture, 'jpeg'>): string {
  return shortHash(jpeg);
}

/** What the screen looks like round a point, as short text. */
export async function patchAt(picture: Picture, { x, y }: Point): Promise<string> {
  const image = await load(await render(picture));
  const { width, height } = await image.metadata();
  const start = (middle: number, length: number) =>
    Math.round(Math.max(0, Math.min(middle - PATCH.side / 2, length - PATCH.side)));
  const square = { left: start(x, width), top: start(y, height), width: PATCH.side, height: PATCH.side };
  const colours = await image.extract(square).resize(PATCH.cells, PATCH.cells).removeAlpha().raw().toBuffer();
  return colours.toString('base64');
}

export function patchesMatch(first: string, second: string): boolean {
  const [a, b] = [Buffer.from(first, 'base64'), Buffer.from(second, 'base64')];
  return a.length === b.length && a.every((level, at) => Math.abs(level - (b[at] ?? 0)) <= PATCH.tolerance);
}
