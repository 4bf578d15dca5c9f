import type { ComponentChildren } from 'preact';
import { useAttempt } from '../hooks/attempt.js';
import { Icon, Spinner, type IconName } from './icon.js';
import { complain, dismiss } from './toast.js';

interface Look {
  look?: 'primary' | 'danger' | 'quiet';
  icon?: IconName;
  title?: string | undefined;
  /** It stays in the tab order, so that it keeps the focus and its title can say why. */
  isOff?: boolean;
  children: ComponentChildren;
}

/** Without `onClick` it submits its form. */
export function Button(props: Look & { isBusy?: boolean; onClick?: () => void }) {
  const { look = '', icon, title, isOff, isBusy, onClick, children } = props;
  const isInert = isOff || isBusy;
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      class={`button ${look}`}
      title={title}
      aria-disabled={isInert}
      onClick={(event) => (isInert ? event.preventDefault() : onClick?.())}
    >
      {isBusy ? <Spinner /> : icon && <Icon name={icon} />}
      <span>{children}</span>
    </button>
  );
}

/** A button that asks the server for something, and says so if it is refused. */
export function Action({ does, ...look }: Look & { does: () => Promise<unknown> }) {
  const { isBusy, run } = useAttempt();
  return <Button {...look} isBusy={isBusy} onClick={() => run(() => does().then(dismiss, complain))} />;
}
