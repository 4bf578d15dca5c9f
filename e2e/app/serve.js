import { createServer } from 'node:http';
import { serveShop } from './routes.js';

const HOST = '127.0.0.1';
const port = Number(process.env['SHOP_PORT'] || 4173);

createServer(serveShop).listen(port, HOST, () => console.log(`Corner Shop is open at http://${HOST}:${port}`));
