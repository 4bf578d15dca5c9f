import { useId } from 'preact/hooks';
import type { Gesture } from '../../../agent/companion/companion.js';
import type { PhoneSummary } from '../../shapes.js';
import { api } from '../data/api.js';
import { useScene } from '../data/scene.js';
import { useInOrder } from '../hooks/in-order.js';
import { Action } from '../parts/button.js';
import { complain } from '../parts/toast.js';
import { HandControls } from './hand.js';
import { Screen } from './screen.js';
import { hasSession, PhoneStatus } from './status.js';
import { TakeOver } from './take-over.js';
import { Touchpad } from './touchpad.js';

const PLATFORMS: Record<PhoneSummary['platform'], string> = { android: 'Android', ios: 'iOS', web: 'Chrome' };

function Controls({ phone }: { phone: PhoneSummary }) {
  const { name, status, detail, viewOnly } = phone;
  const { pause } = useScene().overview;
  return (
    <div class="phone-controls">
      {detail && (
        <p class={status === 'failed' ? 'detail failed' : 'detail neutral'} role="status" tabIndex={0} dir="auto">
          {detail}
        </p>
      )}
      {hasSession(phone) && !viewOnly && <TakeOver phone={phone} />}
      {(status === 'off' || status === 'failed') && (
        <Action look="primary" does={() => api.connect(name)}>
          {status === 'off' ? 'Connect' : 'Try again'}
        </Action>
      )}
      {status === 'ready' && !pause && (
        <Action look="quiet" title="End the session, so that tests can have this phone" does={() => api.release(name)}>
          Release
        </Action>
      )}
    </div>
  );
}

export function PhonePanel({ phone }: { phone: PhoneSummary }) {
  const { name, size } = phone;
  const help = useId();
  const inOrder = useInOrder();
  const send = (gesture: Gesture) => inOrder(() => api.gesture(name, gesture));
  const kind = phone.model ?? PLATFORMS[phone.platform];
  const isInHand = phone.status === 'manual';
  return (
    <section class={isInHand ? 'phone in-hand' : 'phone'} aria-label={`Phone ${name}`}>
      <div class="phone-title">
        <h2 dir="auto">{name}</h2>
        <span class="about" dir="auto">
          {!name.startsWith(kind) && kind}
        </span>
        <span role="status">
          <PhoneStatus phone={phone} />
        </span>
      </div>
      <Screen phone={phone}>
        {isInHand && size && <Touchpad size={size} help={help} send={(gesture) => send(gesture).catch(complain)} />}
      </Screen>
      {isInHand ? (
        <HandControls help={help} send={send} handBack={(note) => inOrder(() => api.handBack(name, note))} />
      ) : (
        <Controls phone={phone} />
      )}
    </section>
  );
}
