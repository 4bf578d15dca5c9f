import { useEffect, useState } from 'preact/hooks';
import type { SaveRequest } from '../../live.js';
import { sinceReset } from '../../progress.js';
import type { Draft, LiveTask, Saved } from '../../shapes.js';
import { api } from '../data/api.js';
import { useScene } from '../data/scene.js';
import { isSavable } from '../data/tasks.js';
import { useAttempt, type Attempt } from '../hooks/attempt.js';
import { Button } from '../parts/button.js';
import { Dialog } from '../parts/dialog.js';
import { Check, Field, Form, Problem } from '../parts/form.js';
import { Notice } from '../parts/notice.js';
import { Snippet } from '../parts/snippet.js';
import { usePreview } from './preview.js';
import { Env, PASTE, SaveResult } from './result.js';

interface SaveProps {
  chat: string;
  tasks: LiveTask[];
  onClose: () => void;
}

function labelOf({ kind, goal, steps }: LiveTask): string {
  return kind === 'manual' ? `By you: ${steps.map(({ title }) => title).join(', ')}` : goal;
}

function Goals(props: { tasks: LiveTask[]; chosen: string[]; onChange: (ids: string[]) => void }) {
  const { tasks, chosen } = props;
  const savable = tasks.filter(isSavable);
  const set = (task: LiveTask, isOn: boolean) =>
    props.onChange(savable.filter((each) => (each === task ? isOn : chosen.includes(each.id))).map(({ id }) => id));
  return (
    <fieldset>
      <legend>Goals</legend>
      {savable.map((task) => (
        <Check key={task.id} isOn={chosen.includes(task.id)} onChange={(isOn) => set(task, isOn)}>
          {labelOf(task)}
        </Check>
      ))}
    </fieldset>
  );
}

function Written({ draft, isPaused }: { draft: Draft; isPaused: boolean }) {
  return (
    <>
      {draft.code && <Snippet label={isPaused ? PASTE : 'The spec'} text={draft.code} />}
      <Env names={draft.env} />
      {draft.rehearsal && (
        <Notice tone="healed" icon="replayed" title="It will be rehearsed first">
          {draft.rehearsal}
        </Notice>
      )}
    </>
  );
}

/** It always names its tasks, so that those are saved which are shown, whatever the chat has done since. */
type Edits = SaveRequest & { tasks: string[] };

interface FormProps extends SaveProps {
  attempt: Attempt;
  edits: Edits;
  setEdits: (edits: Edits) => void;
  onSaved: (saved: Saved) => void;
}

function SaveForm({ chat, tasks, attempt, edits, setEdits, onClose, onSaved }: FormProps) {
  const isPaused = !!useScene().overview.pause;
  const request = { ...edits, title: edits.title?.trim() || undefined, file: edits.file?.trim() || undefined };
  const { draft, error: refusal } = usePreview(chat, request);
  const { isBusy, error, run } = attempt;
  const problems = refusal ? [refusal] : (draft?.problems ?? []);
  const field = (name: 'title' | 'file') => ({
    value: edits[name] ?? draft?.[name] ?? '',
    placeholder: draft?.[name],
    // The first suggestion would otherwise land in the field just as someone begins to type.
    isReadOnly: !draft && !refusal,
    onInput: (value: string) => setEdits({ ...edits, [name]: value }),
  });
  return (
    <Form onSubmit={() => run(() => api.save(chat, request).then(onSaved))}>
      <div class="dialog-body">
        {!isPaused && (
          <div class="fields">
            <Field label="Title" {...field('title')} />
            <Field label="File, in the test folder" {...field('file')} />
          </div>
        )}
        <Goals tasks={tasks} chosen={edits.tasks} onChange={(ids) => setEdits({ ...edits, tasks: ids })} />
        {draft && <Written draft={draft} isPaused={isPaused} />}
      </div>
      <div class="dialog-actions">
        <div class="problems">
          {[...new Set([...problems, error])].map((text) => (
            <Problem key={text} text={text} />
          ))}
        </div>
        <Button onClick={onClose}>{isBusy ? 'Hide' : 'Cancel'}</Button>
        <Button look="primary" isBusy={isBusy} isOff={!draft || problems.length > 0}>
          {draft?.rehearsal ? 'Rehearse and save' : 'Save'}
        </Button>
      </div>
    </Form>
  );
}

/** Closed while it saves, as to watch a rehearsal, it comes back with the outcome. */
export function SaveDialog(props: SaveProps) {
  // A rehearsal adds tasks to the chat, which are not for choosing.
  const [tasks] = useState(props.tasks);
  const passed = sinceReset(tasks).filter(isSavable);
  const [edits, setEdits] = useState<Edits>({ tasks: passed.map(({ id }) => id) });
  const [saved, setSaved] = useState<Saved>();
  const [isHidden, setHidden] = useState(false);
  const attempt = useAttempt();
  useEffect(() => setHidden(false), [attempt.isBusy]);
  if (isHidden) return null;
  const onClose = attempt.isBusy ? () => setHidden(true) : props.onClose;
  return (
    <Dialog kind="save" title="Save as a test" onClose={onClose}>
      {saved ? (
        <SaveResult saved={saved} onClose={props.onClose} />
      ) : (
        <SaveForm {...props} {...{ tasks, attempt, edits, setEdits, onClose }} onSaved={setSaved} />
      )}
    </Dialog>
  );
}
