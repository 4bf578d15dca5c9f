import { printable } from '../core/text.js';

export function print(text: string): void {
  console.log(printable(text));
}

/** Reports a fault and lets the command go on. It will exit with 1. */
export function fail(text: string): void {
  console.error(printable(text));
  process.exitCode = 1;
}

/** A remark that is no part of the output. */
export function warn(text: string): void {
  console.error(printable(text));
}
