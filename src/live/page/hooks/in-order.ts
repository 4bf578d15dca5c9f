import { useRef } from 'preact/hooks';

/** Requests that are sent together may arrive in any order. This starts each once the one before has ended. */
export function useInOrder(): <T>(work: () => Promise<T>) => Promise<T> {
  const last = useRef<Promise<unknown>>(Promise.resolve());
  return (work) => {
    const next = last.current.then(work, work);
    last.current = next;
    return next;
  };
}
