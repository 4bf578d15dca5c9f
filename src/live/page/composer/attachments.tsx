import { useEffect, useRef, useState } from 'preact/hooks';
import { Problem } from '../parts/form.js';
import { IconButton } from '../parts/icon-button.js';
import { Icon } from '../parts/icon.js';
import { draft, edit } from './draft.js';
import { faultOf, FILE_RULE, joined } from './files.js';

export function attach(files: Iterable<File>): void {
  edit({ files: joined(draft.value.files, files) });
}

/** Whether files are being dragged over the page. A drop anywhere attaches them, where the browser would leave for them. */
export function useDrop(): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') attach(event.dataTransfer.files);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return isOver;
}

export function AttachButton() {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton icon="clip" label="Attach files" onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          attach(currentTarget.files ?? []);
          currentTarget.value = '';
        }}
      />
    </>
  );
}

export function Attachments({ files, areHeld }: { files: File[]; areHeld: boolean }) {
  if (!files.length) return null;
  const remove = (file: File) => edit({ files: files.filter((other) => other !== file) });
  return (
    <div class="extras">
      <ol class="chips" aria-label="Attached files">
        {files.map((file) => (
          <li key={file.name}>
            <Icon name="clip" />
            <bdi>{file.name}</bdi>
            <IconButton icon="failed" label={`Remove ${file.name}`} onClick={() => remove(file)} />
          </li>
        ))}
      </ol>
      <p class="hint">{areHeld ? 'A message takes no files. These go with your next goal.' : FILE_RULE}</p>
      <Problem text={faultOf(files)} />
    </div>
  );
}
