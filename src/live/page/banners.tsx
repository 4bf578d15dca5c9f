import { useState } from 'preact/hooks';
import type { Overview } from '../shapes.js';
import { api } from './data/api.js';
import type { Link } from './data/state.js';
import { Action } from './parts/button.js';
import { Notice } from './parts/notice.js';

/** What holds for the whole page: a paused test, or a server that is out of reach. */
export function Banners({ link, pause }: { link: Link; pause: Overview['pause'] }) {
  const [hasResumed, setResumed] = useState(false);
  if (hasResumed) {
    return (
      <Notice tone="passed" icon="play" title="The test has resumed">
        You can close this tab.
      </Notice>
    );
  }
  if (link === 'gone') {
    return (
      <Notice tone="failed" icon="warning" title="The server is not answering">
        This page keeps trying. If it has stopped, run <code>npx playwright-mobile-agent live</code> and open the
        address that it prints. Your chats are kept.
      </Notice>
    );
  }
  if (link === 'refused') {
    return (
      <Notice tone="failed" icon="lock" title="The server was restarted">
        It has a new token. Open the address that it printed. Your chats are kept.
      </Notice>
    );
  }
  if (!pause) return null;
  const resume = (
    <Action look="primary" icon="play" does={() => api.resume().then(() => setResumed(true))}>
      Resume
    </Action>
  );
  return (
    <Notice tone="healed" icon="pause" title="Test paused" action={resume}>
      <bdi>{pause.title}</bdi>{' '}
      <code>
        {pause.file}:{pause.line}
      </code>
    </Notice>
  );
}
