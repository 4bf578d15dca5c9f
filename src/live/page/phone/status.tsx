import type { PhoneSummary } from '../../shapes.js';
import { Icon } from '../parts/icon.js';
import type { Tone } from '../parts/notice.js';

const STATUSES: Record<PhoneSummary['status'], [label: string, tone: Tone]> = {
  off: ['Not connected', 'neutral'],
  starting: ['Starting', 'healed'],
  ready: ['Ready', 'passed'],
  working: ['Working', 'model'],
  manual: ['In your hands', 'replayed'],
  failed: ['Failed', 'failed'],
};

export function hasSession({ status }: PhoneSummary): boolean {
  return status === 'ready' || status === 'working' || status === 'manual';
}

export function PhoneBadge({ name }: { name: string }) {
  return (
    <span class="badge neutral">
      <Icon name="phone" />
      <bdi>{name}</bdi>
    </span>
  );
}

export function PhoneStatus({ phone }: { phone: PhoneSummary }) {
  const [label, tone] = STATUSES[phone.status];
  return (
    <span class="phone-status">
      <i class={`dot ${tone}`} />
      {label}
    </span>
  );
}
