import { edit } from '../composer/draft.js';
import { useScene } from '../data/scene.js';
import { focusHome } from '../focus.js';
import { Icon } from '../parts/icon.js';

const EXAMPLES = [
  'Sign in as {{email}} with {{password}}',
  'Search for {{product}} and open the first result',
  'Open the settings and read the version',
];

function suggest(text: string): void {
  edit({ text });
  focusHome();
}

export function Welcome() {
  const { overview } = useScene();
  return (
    <div class="welcome">
      <span class="emblem">
        <Icon name="model" />
      </span>
      <h3>What should the phone do?</h3>
      <p>
        Give one goal at a time, as you would to a tester.{' '}
        {overview.pause ? 'The app stays as the test left it.' : 'The app is reset before the first.'} Save the goals
        that pass as a test, which replays with no model.
      </p>
      <ol aria-label="Examples">
        {EXAMPLES.map((text) => (
          <li>
            <button onClick={() => suggest(text)}>{text}</button>
          </li>
        ))}
      </ol>
    </div>
  );
}
