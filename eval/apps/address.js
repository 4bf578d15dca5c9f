export const HOST = '127.0.0.1';
export const PORT = Number(process.env['EVAL_PORT'] || 4273);
export const ORIGIN = `http://${HOST}:${PORT}`;

/** Where each app is served. They share an origin, so that one local storage holds the state of both. */
export const PATHS = { shop: '/', todos: '/todos/', home: '/home' };
