// The simulated phones have no web contexts, so this server has nothing else.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { test as base, expect } from '@playwright/test';
import { Endpoint } from '../../dist/bridge/appium/endpoint.js';
import { Session } from '../../dist/bridge/appium/session.js';
import { sharingOf } from '../../dist/bridge/page-objects/sharing.js';

const capabilities = { platformName: 'Android', 'appium:automationName': 'UiAutomator2' };

const test = base.extend({
  phone: async ({}, use) => {
    const phone = { context: 'NATIVE_APP', contexts: ['NATIVE_APP', 'WEBVIEW_1'], switches: 0, session: undefined };
    const server = createServer(async (request, response) => {
      const { name } = JSON.parse((await text(request)) || '{}');
      const isRefused = name && !phone.contexts.includes(name);
      if (name && !isRefused) Object.assign(phone, { context: name, switches: phone.switches + 1 });
      const answer = request.url === '/session' ? { sessionId: 'one', capabilities } : phone.context;
      response.writeHead(isRefused ? 404 : 200, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ value: isRefused ? { error: 'no such context', message: 'Gone' } : answer }));
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const endpoint = new Endpoint(`http://127.0.0.1:${server.address().port}`);
    phone.session = await Session.start(endpoint, capabilities, new AbortController().signal);
    await use(phone);
    server.close();
    server.closeAllConnections();
  },
});

test('gives the agent the native context and the page object its web view, until the test ends', async ({ phone }) => {
  const { session } = phone;
  const sharing = sharingOf(session.driver);
  await sharing.giveTo('user');
  await session.driver.switchContext('WEBVIEW_1');

  expect(await Promise.all([session.get('/source'), session.get('/source')])).toEqual(['NATIVE_APP', 'NATIVE_APP']);
  await sharing.giveTo('user');
  expect(phone).toMatchObject({ context: 'WEBVIEW_1', switches: 3 });

  await sharing.forget();
  await sharing.giveTo('user');
  expect(phone.context).toBe('NATIVE_APP');
  expect(session.driver.isNativeContext).toBe(true);
});

test('leaves the page object in the native context when a goal has closed its web view', async ({ phone }) => {
  const { session } = phone;
  await sharingOf(session.driver).giveTo('user');
  await session.driver.switchContext('WEBVIEW_1');
  await session.get('/source');
  phone.contexts.pop();

  await sharingOf(session.driver).giveTo('user');

  expect(session.driver.isNativeContext).toBe(true);
});
