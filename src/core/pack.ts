import { deserialize, serialize } from 'node:v8';
import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** How many of a goal's latest moves and messages stay as they are. So a usual goal packs nothing. */
export const KEPT_UNPACKED = 20;

let opened: { packed: string; value: unknown } | undefined;

/**
 * Stores plain data, such as screens, in a small part of its room. What it returns gives a copy, and the same copy for
 * as long as nothing else is unpacked.
 */
export function pack<T>(value: T): () => T {
  // As text, because zlib's buffer holds on to all of the chunk that it was cut from.
  const packed = deflateRawSync(serialize(value)).toString('latin1');
  return unpacker(packed);
}

/** On its own, so that the closure cannot keep the value alive. */
function unpacker<T>(packed: string): () => T {
  return () => {
    if (opened?.packed !== packed)
      opened = { packed, value: deserialize(inflateRawSync(Buffer.from(packed, 'latin1'))) };
    return opened.value as T;
  };
}
