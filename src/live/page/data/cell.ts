import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that lives outside the components, which render again when it changes. */
export class Cell<T> {
  #value: T;
  readonly #listeners = new Set<(value: T) => void>();

  constructor(value: T) {
    this.#value = value;
  }

  get value(): T {
    return this.#value;
  }

  set(value: T): void {
    this.#value = value;
    for (const listener of this.#listeners) listener(value);
  }

  subscribe(listener: (value: T) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}

export function useCell<T>(cell: Cell<T>): T {
  const [, render] = useState(cell.value);
  useLayoutEffect(() => cell.subscribe(render), [cell]);
  return cell.value;
}
