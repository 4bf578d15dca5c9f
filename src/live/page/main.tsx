import { render } from 'preact';

render(<h1>Live</h1>, document.body.appendChild(document.createElement('div')));
