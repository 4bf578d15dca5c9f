import { useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.js';

export interface Attempt {
  isBusy: boolean;
  error: string | undefined;
  /** Does nothing while the last is under way, so a double click sends once. */
  run: (work: () => Promise<unknown>) => void;
}

export function useAttempt(): Attempt {
  const isRunning = useRef(false);
  const [{ isBusy, error }, setProgress] = useState<{ isBusy: boolean; error?: string }>({ isBusy: false });
  const end = (failure?: string) => {
    isRunning.current = false;
    setProgress({ isBusy: false, error: failure });
  };
  const run: Attempt['run'] = (work) => {
    if (isRunning.current) return;
    isRunning.current = true;
    setProgress({ isBusy: true });
    work().then(
      () => end(),
      (thrown: unknown) => end(messageOf(thrown)),
    );
  };
  return { isBusy, error, run };
}
