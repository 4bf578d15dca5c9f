import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useAttempt } from '../hooks/attempt.js';
import { Button } from './button.js';
import { Problem } from './form.js';
import { IconButton } from './icon-button.js';

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, kind, onClose, children }: DialogProps & { kind: 'confirm' | 'zoom' | 'save' }) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    const opener = document.activeElement;
    dialog?.showModal();
    return () => {
      dialog?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={ref}
      class={kind}
      aria-label={title}
      onCancel={onClose}
      // A stray click must not throw away a form.
      onClick={({ target }) => kind !== 'save' && target === ref.current && onClose()}
    >
      <div class="dialog-title">
        <h2 dir="auto">{title}</h2>
        <IconButton icon="failed" label="Close" onClick={onClose} />
      </div>
      {children}
    </dialog>
  );
}

export function Confirm(props: DialogProps & { verb: string; does: () => Promise<unknown> }) {
  const { title, verb, does, onClose, children } = props;
  const { isBusy, error, run } = useAttempt();
  return (
    <Dialog kind="confirm" title={title} onClose={onClose}>
      <div class="dialog-body">
        <p dir="auto">{children}</p>
        <Problem text={error} />
      </div>
      <div class="dialog-actions">
        <Button onClick={onClose}>Cancel</Button>
        <Button look="danger" isBusy={isBusy} onClick={() => run(() => does().then(onClose))}>
          {verb}
        </Button>
      </div>
    </Dialog>
  );
}
