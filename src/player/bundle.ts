import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

export interface Bundle {
  script: string;
  style: string;
  /** Lets the page run this script and this style, and nothing else. Further directives can be appended. */
  policy: string;
}

/** What scripts/build.js has bundled for the page of the module at this URL. */
export function readBundle(beside: string): Bundle {
  const read = (file: string) => readFileSync(new URL(file, beside), 'utf8');
  const hash = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  const [script, style] = [read('./page.bundle.js'), read('./page.bundle.css')];
  const policy = `default-src 'none'; script-src ${hash(script)}; style-src ${hash(style)}; base-uri 'none'; form-action 'none'`;
  return { script, style, policy };
}
