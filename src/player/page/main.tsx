import { render } from 'preact';
import { runOf } from './run/run.js';
import { readData } from './source.js';
import { Player } from './view/player.js';

const root = document.body.appendChild(document.createElement('div'));
root.className = 'player';
void readData().then((data) => render(<Player run={runOf(data)} />, root));
