import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.js';
import type { SaveRequest } from '../../live.js';
import type { Draft } from '../../shapes.js';
import { api } from '../data/api.js';

const TYPING_REST_MS = 200;

export interface Preview {
  /** The latest that the server gave, which stays while the next is fetched or refused. */
  draft?: Draft | undefined;
  error?: string;
}

/** What saving would write. */
export function usePreview(chat: string, request: SaveRequest): Preview {
  const [preview, setPreview] = useState<Preview>({});
  useEffect(() => {
    let isWanted = true;
    const fetchDraft = () =>
      api.draft(chat, request).then(
        (draft) => isWanted && setPreview({ draft }),
        (error: unknown) => isWanted && setPreview(({ draft }) => ({ draft, error: messageOf(error) })),
      );
    const timer = setTimeout(fetchDraft, preview.draft ? TYPING_REST_MS : 0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [chat, JSON.stringify(request)]);
  return preview;
}
