import { useState } from 'preact/hooks';
import { api } from '../data/api.js';
import { useScene } from '../data/scene.js';
import { useAttempt } from '../hooks/attempt.js';
import { Button } from '../parts/button.js';
import { Field, Form, Problem } from '../parts/form.js';
import { Icon } from '../parts/icon.js';

export function ViewOnly() {
  const { phone } = useScene();
  const [app, setApp] = useState('');
  const { isBusy, error, run } = useAttempt();
  const launch = () => run(() => api.gesture(phone.name, { do: 'launch', app: app.trim() || undefined }));
  return (
    <section class="chat view-only" aria-label="View only" tabIndex={-1} data-home>
      <div class="welcome">
        <span class="emblem">
          <Icon name="seen" />
        </span>
        <h2>This phone is view-only</h2>
        <p>You can watch it and launch an app. With no id, that is the app under test.</p>
        <Form class="inline" onSubmit={launch}>
          <Field label="App id" placeholder="App id (optional)" hidesLabel value={app} onInput={setApp} />
          <Button look="primary" isBusy={isBusy}>
            Launch app
          </Button>
          <Problem text={error} />
        </Form>
      </div>
    </section>
  );
}
