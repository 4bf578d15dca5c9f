import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { expect, test as base } from '@playwright/test';
import { parseHost, whyNotListed } from '../../src/agent/tools/web/hosts.js';
import { webTool } from '../../src/agent/tools/web/web-tool.js';

/** `site.answer` is the status, the headers and the body of every reply. */
async function serve({}, use) {
  const server = createServer((request, response) => {
    site.requests.push(request);
    const [status, headers, body] = site.answer;
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  const site = { host, url: `http://${host}/`, requests: [], answer: [200, {}, 'Hello'] };
  await use(site);
  server.closeAllConnections();
  server.close();
}

const test = base.extend({ site: serve, other: serve });
const run = (options, args) => webTool(options).execute(args, { signal: new AbortController().signal });
const read = ({ host, url }, more = {}) => run({ hosts: [host], ...more }, { url });

test('a page is read as its visible text, in its own charset', async ({ site }) => {
  const html = `<meta charset="iso-8859-1"><script>1</script><h1>Café &amp; tea</h1><p hidden><b>No</b></p>
    <ul><li>See
    <a href="/more">more</a><li>Two</ul><table><tr><td>Mug<td>12</table>`;
  site.answer = [200, { 'content-type': 'text/html' }, Buffer.from(html, 'latin1')];
  expect(await read(site)).toBe(`# Café & tea\n- See more (${site.url}more)\n- Two\nMug | 12`);

  site.answer = [200, { 'content-type': 'text/plain; charset=Shift_JIS' }, Buffer.from([0x92, 0x83])];
  expect(await read(site, { pick: (text) => ({ text }) })).toEqual({ text: '茶' });
});

test('a host that is not listed gets no request, through a redirect neither', async ({ site, other }) => {
  await expect(read({ host: site.host, url: other.url })).rejects.toThrow('is not one of the listed hosts');
  site.answer = [302, { location: other.url }];
  await expect(read(site)).rejects.toThrow('A redirect was not followed');
  expect(other.requests).toHaveLength(0);
});

test('a search encodes its words, and keeps its headers from another origin', async ({ site, other }) => {
  site.answer = [307, { location: other.url }];
  other.answer = [200, { 'content-type': 'application/json' }, '{"hits":[1]}'];
  const options = { hosts: [site.host, other.host], search: `${site.url}?q={query}`, headers: { key: 'k' } };

  expect(await run(options, { query: 'a & b' })).toEqual({ hits: [1] });
  const [[first], [second]] = [site.requests, other.requests];
  expect([first.url, first.headers.key, second.headers.key]).toEqual(['/?q=a%20%26%20b', 'k', undefined]);
});

test('a header that cannot be sent is refused at once, and its value is not quoted', () => {
  const options = { hosts: ['shop.test'], search: 'https://shop.test/?q={query}', headers: { key: 'two\nlines' } };
  expect(() => webTool(options)).toThrow(/^The header "key" cannot be sent(?![^]*lines)/);
});

test('what cannot be read is refused with the reason', async ({ site }) => {
  for (const [answer, reason] of [
    [[200, { 'content-encoding': 'gzip' }, gzipSync('a'.repeat(5000))], 'more than the 1,000 bytes'],
    [[302, { location: '/' }], 'redirects more than 5 times'],
    [[404, {}], 'the status 404'],
    [[200, { 'content-type': 'image/png' }], 'only text'],
  ]) {
    site.answer = answer;
    await expect(read(site, { maxBytes: 1000 })).rejects.toThrow(reason);
  }
});

test('a host is matched exactly, with its port, or by an explicit wildcard', () => {
  const hosts = ['Shop.test', '*.help.test', 'mail.test:8025'].map(parseHost);
  const listed = ['https://shop.test/a', 'http://a.b.help.test', 'http://mail.test:8025'];
  const unlisted = 'http://shop.test:81 http://a.shop.test http://help.test http://myhelp.test http://mail.test';
  const all = [...listed, ...unlisted.split(' '), 'ftp://shop.test', 'http://me:pw@shop.test', '/a'];
  expect(all.filter((address) => !whyNotListed(address, hosts))).toEqual(listed);
  for (const entry of ['*', '*.test', 'https://shop.test', 'shop.test/a'])
    expect(() => parseHost(entry)).toThrow('not a host');
});
