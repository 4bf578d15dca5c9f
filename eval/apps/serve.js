import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { serveShop } from '../../e2e/app/routes.js';
import { HOST, ORIGIN, PATHS, PORT } from './address.js';

const TODOS = fileURLToPath(new URL('node_modules/todomvc/examples/vanillajs', import.meta.url));
if (!existsSync(TODOS)) {
  console.error('TodoMVC is not installed. Run `node scripts/setup.js eval/apps`, as `npm run eval` does.');
  process.exit(1);
}

const serveTodos = sirv(TODOS, { dev: true });
const home = readFileSync(new URL('home.html', import.meta.url));

createServer((request, response) => {
  if (request.url === PATHS.home) {
    response.writeHead(200, { 'content-type': 'text/html' }).end(home);
  } else if (request.url?.startsWith(PATHS.todos)) {
    request.url = request.url.slice(PATHS.todos.length - 1);
    serveTodos(request, response);
  } else {
    serveShop(request, response);
  }
}).listen(PORT, HOST, () => console.log(`The apps are at ${ORIGIN}${PATHS.home}`));
