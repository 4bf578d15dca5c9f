import { NO_WORDING } from '../../core/vars.js';
import { describeCheck } from '../../screen/check.js';
import type { Flow, Route } from '../flow.js';
import { Code } from './code.js';
import { helpersOf, supportFor } from './helpers.js';
import { writeRoute } from './route.js';
import { Names, objectOf, remarkOf } from './syntax.js';

/** Names that the code uses, beside those of its helpers. */
const GIVEN = ['browser', 'assert', 'inspect'];

export interface Export {
  /** An ES module with one function for each route. */
  code: string;
  /** What could not be exported. The code throws in each one's place. */
  gaps: string[];
}

function commentOn({ from, claim }: Route, goal: string): string[] {
  const lines = [
    claim === undefined ? goal : `Asserts that the screen ${claim ? 'shows' : 'does not show'}: ${goal}`,
    ...(from.length ? ['', 'It starts on a screen with:'] : []),
    ...from.map((check) => `- ${describeCheck(check, NO_WORDING)}`),
  ];
  return ['/**', ...lines.map((line) => ` * ${remarkOf(line)}`.trimEnd()), ' */'];
}

function functionOf(name: string, route: Route, code: Code): string {
  writeRoute(route, code);
  const vars = code.vars.size ? objectOf(Object.fromEntries(code.vars)) : undefined;
  const body = [...(vars ? [`expectText(${vars});`, ''] : []), ...code.lines].map((line) => line && `  ${line}`);
  const head = `export async function ${name}(browser${vars ? `, ${vars}` : ''}) {`;
  return [...commentOn(route, code.key.goal), head, body.join('\n').trimEnd(), '}\n'].join('\n');
}

/** A flow as WebdriverIO code that needs nothing of this package. */
export function exportFlow({ key, routes }: Flow): Export {
  const taken = [...GIVEN, ...helpersOf(key.platform).map(({ name }) => name)];
  const names = new Names(taken);
  const written = routes.map((route) => {
    const verb = key.kind === 'see' ? (route.claim ? 'see' : 'see not') : key.kind === 'read' ? 'read' : '';
    const code = new Code(key, taken);
    return { text: functionOf(names.from(`${verb} ${key.goal}`), route, code), gaps: code.gaps };
  });
  const functions = written.map(({ text }) => text);
  const { imports, helpers } = supportFor(functions.join('\n'), key.platform);
  const head = [
    `// WebdriverIO code for the platform ${key.platform}. Pass each function the browser.`,
    ...imports,
    '',
  ];
  const divider =
    '// What follows is the same in every export for this platform, and can move to a file that they share.\n';
  return {
    code: [head.join('\n'), ...functions, divider, ...helpers].join('\n').trimEnd(),
    gaps: [...new Set(written.flatMap(({ gaps }) => gaps))],
  };
}
