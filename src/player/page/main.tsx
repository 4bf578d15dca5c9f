import { render } from 'preact';
import { DATA_ID, type PlayerData } from '../data.js';

const data: PlayerData = JSON.parse(document.getElementById(DATA_ID)?.textContent ?? '');
render(<h1>{data.title}</h1>, document.body.appendChild(document.createElement('div')));
