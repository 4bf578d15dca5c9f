import { readBundle } from '../player/bundle.js';

/** One page that holds all that it needs. Under its Content-Security-Policy it can reach only its own server. */
export function livePage(): { html: string; policy: string } {
  const { script, style, policy } = readBundle(import.meta.url);
  const html = [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<meta name="referrer" content="no-referrer">',
    '<title>Live</title>',
    '<link rel="icon" href="data:,">',
    `<style>${style}</style>`,
    '<body>',
    '<noscript>Live mode needs JavaScript.</noscript>',
    `<script>${script}</script>`,
    '</html>',
  ].join('\n');
  return { html, policy: `${policy}; connect-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'` };
}
