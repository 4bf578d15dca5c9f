import { render } from 'preact';
import { App } from './app.js';
import { follow } from './data/feed.js';
import { rescueLostFocus } from './focus.js';

const root = document.body.appendChild(document.createElement('div'));
root.className = 'live';
render(<App />, root);
rescueLostFocus();
follow();
