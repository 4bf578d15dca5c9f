import { messageOf } from '../../../core/errors.js';
import { Cell, useCell } from '../data/cell.js';
import { IconButton } from './icon-button.js';
import { Icon } from './icon.js';

const complaint = new Cell<string | undefined>(undefined);

/** For a failure that has no form to be shown in. */
export function complain(error: unknown): void {
  complaint.set(messageOf(error));
}

export function dismiss(): void {
  complaint.set(undefined);
}

export function Toast() {
  const text = useCell(complaint);
  if (text === undefined) return null;
  return (
    <div class="toast failed" role="alert">
      <Icon name="warning" />
      <p dir="auto">{text}</p>
      <IconButton icon="failed" label="Dismiss" onClick={dismiss} />
    </div>
  );
}
