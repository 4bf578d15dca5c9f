import { useEffect, useState } from 'preact/hooks';
import { Verbatim } from '../../../player/page/view/parts.js';
import { useAttempt } from '../hooks/attempt.js';
import { Button } from './button.js';
import { Problem } from './form.js';

const COPIED_MS = 2000;

/** Text to be taken elsewhere. */
export function Snippet({ label, text }: { label: string; text: string }) {
  const [isCopied, setCopied] = useState(false);
  const { error, run } = useAttempt();
  useEffect(() => {
    const timer = isCopied ? setTimeout(() => setCopied(false), COPIED_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    setCopied(true);
  };
  return (
    <div class="snippet" role="group" aria-label={label}>
      <div class="snippet-title" aria-live="polite">
        <span>{label}</span>
        <Button look="quiet" icon={isCopied ? 'passed' : 'copy'} onClick={() => run(copy)}>
          {isCopied ? 'Copied' : 'Copy'}
        </Button>
      </div>
      <Verbatim>{text}</Verbatim>
      <Problem text={error && 'The browser did not allow that. Select the text, and copy it.'} />
    </div>
  );
}
