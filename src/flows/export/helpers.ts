import { readFileSync } from 'node:fs';
import type { Platform } from '../../core/settings.js';
import { BROKEN_VALUE, PROBLEM } from '../../screen/problems.js';
import { NUMBER } from '../../screen/values/numbers.js';

const FILES: Record<Platform, string[]> = {
  web: ['shared', 'web'],
  android: ['shared', 'android', 'native'],
  ios: ['shared', 'ios', 'native'],
};

/** A declaration at the top of a compiled file, with its comment. It runs until the next line that starts another. */
const DECLARATION = /^(\/\*\*.*\n)?export ((?:async function|function|const) (\w+).*\n(?:[ }].*\n)*)/gm;

const IMPORTS = { assert: "import assert from 'node:assert/strict';", inspect: "import { inspect } from 'node:util';" };

interface Helper {
  name: string;
  code: string;
}

/** Printed from the replay's own, so that the two cannot drift apart. */
const PATTERNS: Helper[] = Object.entries({ NUMBER: new RegExp(NUMBER, 'u'), BROKEN_VALUE, PROBLEM }).map(
  ([name, pattern]) => ({ name, code: `const ${name} = ${pattern};\n` }),
);

export function helpersOf(platform: Platform): Helper[] {
  const written = FILES[platform].flatMap((file) => {
    const compiled = readFileSync(new URL(`helpers/${file}.js`, import.meta.url), 'utf8').replaceAll('\r\n', '\n');
    const source = compiled.replace(/^ +/gm, (indent) => indent.slice(indent.length / 2));
    return [...source.matchAll(DECLARATION)].map(([, comment = '', code, name = '']) => ({
      name,
      code: comment + code,
    }));
  });
  return [...PATTERNS, ...written];
}

function uses(code: string, name: string): boolean {
  const withoutProse = code.replace(/^\s*(\/\/|\/?\*).*$/gm, '');
  return (
    new RegExp(String.raw`(?<![\w.'"])${name}${/^[A-Z]+$/.test(name) ? '\\b' : '[(`.)]'}`).test(withoutProse) ||
    withoutProse.includes(`(${name},`)
  );
}

/** The imports and helpers that the code needs, itself or through another helper. */
export function supportFor(code: string, platform: Platform): { imports: string[]; helpers: string[] } {
  const all = helpersOf(platform);
  const texts = new Set([code]);
  for (const text of texts) for (const helper of all) if (uses(text, helper.name)) texts.add(helper.code);
  const whole = [...texts].join('\n');
  return {
    imports: Object.entries(IMPORTS).flatMap(([name, line]) => (uses(whole, name) ? [line] : [])),
    helpers: all.map((helper) => helper.code).filter((each) => texts.has(each)),
  };
}
