import { isMap, isNode, isPair, isSeq, type Document, type Node } from 'yaml';

/** Gives a flow that was written anew the comments of its old file. One goes only with the part that it was on. */
export function carryComments(from: Document, to: Document): void {
  to.commentBefore = from.commentBefore;
  to.comment = from.comment;
  carry(from.contents, to.contents);
}

function carry(from: unknown, to: unknown): void {
  if (isPair(from) && isPair(to)) {
    carry(from.key, to.key);
    carry(from.value, to.value);
  }
  if (!isNode(from) || !isNode(to)) return;
  if (isSeq(from) && isNode(from.items[0])) {
    // YAML gives the list the comment above its first item.
    from.items[0].commentBefore = joined(from.commentBefore, from.items[0].commentBefore);
    from.commentBefore = undefined;
  }
  copy(from, to);
  if (isMap(from) && isMap(to)) carryAll(from.items, to.items);
  else if (isSeq(from) && isSeq(to)) carryAll(from.items, to.items);
  // A list of one check is written as that check.
  else if (isSeq(from)) for (const item of from.items) carry(item, to);
  else if (isMap(from) && isSeq(to)) carryInto(from.items, to.items[0]);
}

function carryInto(pairs: unknown[], to: unknown): void {
  if (isMap(to)) carryAll(pairs, to.items);
}

function joined(...comments: (string | null | undefined)[]): string | undefined {
  return comments.filter(Boolean).join('\n') || undefined;
}

function copy(from: Node, to: Node): void {
  to.commentBefore = joined(to.commentBefore, from.commentBefore);
  to.comment = joined(to.comment, from.comment);
  to.spaceBefore ||= from.spaceBefore;
}

/** Pairs the items that are the same, and then what is left in order, since that is what a heal has changed. */
function carryAll(from: unknown[], to: unknown[]): void {
  const identityOf = (item: unknown) => JSON.stringify(isPair(item) ? item.key : item);
  const free = [...to];
  const changed: unknown[] = [];
  for (const item of from) {
    const at = free.findIndex((other) => identityOf(other) === identityOf(item));
    if (at === -1) changed.push(item);
    else carry(item, free.splice(at, 1)[0]);
  }
  changed.forEach((item, at) => carry(item, free[at]));
}
