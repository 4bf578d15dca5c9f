import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { ChatSummary, LiveTask, Overview, PhoneSummary } from '../../shapes.js';

/** What is chosen, among all that there is. */
export interface Scene {
  overview: Overview;
  chats: ChatSummary[];
  phone: PhoneSummary;
  chat: ChatSummary | undefined;
  /** Unset while the chat is being fetched. */
  tasks: LiveTask[] | undefined;
  isOnline: boolean;
}

export const SceneContext = createContext<Scene | undefined>(undefined);

export function useScene(): Scene {
  const scene = useContext(SceneContext);
  if (!scene) throw new Error('useScene() was called outside the workspace.');
  return scene;
}
