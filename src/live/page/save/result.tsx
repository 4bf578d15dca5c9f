import { count } from '../../../core/text.js';
import type { Saved } from '../../shapes.js';
import { useFocus } from '../focus.js';
import { Button } from '../parts/button.js';
import { Notice } from '../parts/notice.js';
import { Snippet } from '../parts/snippet.js';

export const PASTE = 'Paste in place of agent.pause()';

export function Env({ names }: { names: string[] }) {
  if (!names.length) return null;
  return (
    <Notice tone="neutral" icon="lock" title="No secret is saved">
      The test reads {names.length > 1 ? 'them' : 'it'} from the environment: <code>{names.join(', ')}</code>
    </Notice>
  );
}

export function SaveResult({ saved, onClose }: { saved: Saved; onClose: () => void }) {
  const { spec, flows, code, env, command } = saved;
  return (
    <>
      <div ref={useFocus<HTMLDivElement>()} class="dialog-body" tabIndex={-1}>
        <Notice tone="passed" icon="passed" title="Saved">
          {spec ? <code>{spec}</code> : 'Your spec was not changed.'}
        </Notice>
        {!spec && <Snippet label={PASTE} text={code} />}
        <Env names={env} />
        <Snippet label="Run it" text={command} />
        {flows.length > 0 && (
          <div>
            <h3>{count(flows.length, 'flow')} to commit with it</h3>
            <ol class="paths">
              {flows.map((flow) => (
                <li>
                  <code>{flow}</code>
                </li>
              ))}
            </ol>
          </div>
        )}
      </div>
      <div class="dialog-actions">
        <Button look="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </>
  );
}
