/** The index that a `#step=N` in the address asks for. */
export function linkedIndex(): number | undefined {
  const number = /^#step=([1-9]\d*)$/.exec(location.hash)?.[1];
  return number ? Number(number) - 1 : undefined;
}

export function linkTo(index: number): void {
  try {
    history.replaceState(null, '', `${location.href.split('#')[0]}#step=${index + 1}`);
  } catch {
    // A sandboxed frame may have no address to change.
  }
}
