import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.js';
import { api } from '../data/api.js';

/** Milliseconds between one picture and the request for the next. Each takes time from the agent's own commands. */
const REST = { inHand: 150, watched: 500, failed: 2000 };

export interface Picture {
  url?: string | undefined;
  /** Why it is not up to date. */
  error?: string;
}

function rest(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function untilSeen(): Promise<unknown> | undefined {
  if (!document.hidden) return undefined;
  return new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
}

/** The phone's screen, asked for one request at a time and only while the tab is seen. */
export function usePicture(phone: string, pace: 'inHand' | 'watched' | 'off'): Picture {
  const [picture, setPicture] = useState<Picture>({});
  const [latest] = useState({ pace });
  latest.pace = pace;

  async function poll(signal: AbortSignal): Promise<void> {
    for (await untilSeen(); !signal.aborted; await untilSeen()) {
      try {
        const jpeg = await api.screen(phone, signal);
        if (jpeg) setPicture({ url: URL.createObjectURL(jpeg) });
        await rest(latest.pace === 'inHand' ? REST.inHand : REST.watched);
      } catch (error) {
        if (!signal.aborted) setPicture(({ url }) => ({ url, error: messageOf(error) }));
        await rest(REST.failed);
      }
    }
  }

  useEffect(() => {
    const polling = new AbortController();
    if (pace !== 'off') void poll(polling.signal);
    return () => polling.abort();
  }, [phone, pace === 'off']);
  useEffect(() => () => picture.url && URL.revokeObjectURL(picture.url), [picture.url]);
  return picture;
}
