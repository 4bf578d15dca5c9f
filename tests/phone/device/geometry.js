export function rect(x, y, [width, height]) {
  return { x, y, width, height };
}

export function contains({ x, y, width, height }, point) {
  return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
}

export function centreOf({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

/** Undefined when they share less than a point. */
export function intersection(a, b) {
  if (!a || !b) return undefined;
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width >= 1 && height >= 1 ? { x, y, width, height } : undefined;
}

export function around(rects) {
  const [x, y] = ['x', 'y'].map((side) => Math.min(...rects.map((it) => it[side])));
  const right = Math.max(...rects.map((it) => it.x + it.width));
  const bottom = Math.max(...rects.map((it) => it.y + it.height));
  return { x, y, width: right - x, height: bottom - y };
}

/** One of `count` equal columns. */
export function column(whole, index, count) {
  return { ...whole, x: whole.x + (index * whole.width) / count, width: whole.width / count };
}

/** One of `count` equal rows. */
export function band(whole, index, count) {
  return { ...whole, y: whole.y + (index * whole.height) / count, height: whole.height / count };
}

/** Moves every rectangle in a tree of plain data. */
export function shiftAll(data, by) {
  if (typeof data.width === 'number') Object.assign(data, { x: data.x + by.x, y: data.y + by.y });
  else for (const part of Object.values(data)) if (part && typeof part === 'object') shiftAll(part, by);
}
