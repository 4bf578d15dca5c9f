// The file picker belongs to the browser, where no touch reaches it. It is kept shut, and a script answers in its place.
import type { Upload } from '../../core/files.js';
import type { Chrome } from './chrome.js';

/** Milliseconds that a page may take to ask for the picker after a tap. */
const PATIENCE = 2000;

interface ChooserGlobal {
  /** Stops listening, and resolves to the input whose picker would have opened. */
  __mobileAgentChooser?: (patience: number) => Promise<HTMLInputElement | undefined>;
}

type Sent = Pick<Upload, 'name' | 'mimeType'> & { base64: string };

export async function keepChooserShut(chrome: Chrome): Promise<void> {
  await chrome.send('Page.setInterceptFileChooserDialog', { enabled: true });
}

/** Only a real tap shows which input a button stands for, and that the button works. Resolves to what went wrong. */
export async function attach(chrome: Chrome, files: Upload[], tap: () => Promise<void>): Promise<string | undefined> {
  await chrome.call(listenInPage, []);
  await tap();
  const sent = files.map(({ name, mimeType, buffer }) => ({ name, mimeType, base64: buffer.toString('base64') }));
  return chrome.call(answerInPage, [sent, PATIENCE], [isAccepted]);
}

function listenInPage(): void {
  const undoings: (() => void)[] = [];
  let asked: { input: HTMLInputElement; event?: Event } | undefined;
  const note = (target: unknown, event?: Event) => {
    const input = target as HTMLInputElement;
    if (input.localName === 'input' && input.type === 'file' && !input.disabled) asked = { input, event };
  };
  const onClick = (event: Event) => note(event.composedPath()[0], event);
  const listen = (view: typeof globalThis) => {
    view.addEventListener('click', onClick, true);
    undoings.push(() => view.removeEventListener('click', onClick, true));
    // No window hears of an input that is not in the document.
    const inputs = view.HTMLInputElement.prototype;
    for (const name of ['click', 'showPicker', 'dispatchEvent']) {
      const original: (...args: unknown[]) => unknown = Reflect.get(inputs, name);
      Reflect.set(inputs, name, function (this: HTMLInputElement, ...args: unknown[]) {
        if (name === 'showPicker') note(this);
        else this.addEventListener('click', onClick, { once: true });
        return original.apply(this, args);
      });
      undoings.push(() => Reflect.set(inputs, name, original));
    }
    for (const frame of view.document.querySelectorAll('iframe'))
      if (frame.contentDocument?.defaultView) listen(frame.contentDocument.defaultView);
  };
  listen(globalThis);
  (globalThis as ChooserGlobal).__mobileAgentChooser = async (patience) => {
    const opened = () => (asked?.event?.defaultPrevented ? undefined : asked?.input);
    const deadline = performance.now() + patience;
    while (!opened() && performance.now() < deadline) await new Promise((resolve) => setTimeout(resolve, 20));
    for (const undo of undoings.toReversed()) undo();
    delete (globalThis as ChooserGlobal).__mobileAgentChooser;
    return opened();
  };
}

/** A picker offers only what the input's `accept` lists. */
function isAccepted({ name, mimeType }: Sent, accept: string): boolean {
  const kinds = accept.toLowerCase().match(/[^\s,]*[./][^\s,]+/g) ?? ['*/*'];
  const types = ['*/*', mimeType, mimeType.replace(/\/.*/, '/*')];
  return kinds.some((kind) => (kind.startsWith('.') ? name.toLowerCase().endsWith(kind) : types.includes(kind)));
}

async function answerInPage(files: Sent[], patience: number): Promise<string | undefined> {
  const input = await (globalThis as ChooserGlobal).__mobileAgentChooser?.(patience);
  if (!input) return 'It was tapped, but opened no file picker';
  if (files.length > 1 && !input.multiple) return 'Its picker takes only one file';
  const refused = files.find((file) => !isAccepted(file, input.accept));
  if (refused) return `Its picker takes only ${input.accept}, and not ${JSON.stringify(refused.name)}`;
  const view = input.ownerDocument.defaultView ?? window;
  const transfer = new view.DataTransfer();
  for (const { name, mimeType, base64 } of files) {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    transfer.items.add(new view.File([bytes], name, { type: mimeType }));
  }
  input.files = transfer.files;
  input.dispatchEvent(new view.Event('input', { bubbles: true, composed: true }));
  input.dispatchEvent(new view.Event('change', { bubbles: true }));
  return undefined;
}
