import { AsyncLocalStorage } from 'node:async_hooks';

/** Hears the body of a request that is about to be sent, and may stop it by throwing. */
type Gate = (body: unknown) => void;

/** The gate of the user's command that is running. It follows the command into its waits, polls and callbacks. */
export const gates = new AsyncLocalStorage<Gate>();

export function passGate({ body }: RequestInit): void {
  gates.getStore()?.(typeof body === 'string' ? JSON.parse(body) : body);
}
