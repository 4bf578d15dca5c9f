import type { FullConfig } from '@playwright/test/reporter';

const CODES = { bold: [1, 22], dim: [2, 22], red: [31, 39], green: [32, 39], yellow: [33, 39] } as const;
const OFF = ['0', 'false'];
const LOG_WIDTH = 120;

export type Style = keyof typeof CODES;

export interface TerminalScreen {
  stream: NodeJS.WriteStream;
  isTTY: boolean;
  readonly width: number;
  paint(style: Style, text: string): string;
}

/** Whether a JSON or JUnit report is written to standard output, where nothing else may then be. */
function isStdoutTaken({ reporter }: FullConfig): boolean {
  return reporter.some(([name, options]) => {
    if (name !== 'json' && name !== 'junit') return false;
    const variable = (suffix: string) => process.env[`PLAYWRIGHT_${name.toUpperCase()}_OUTPUT_${suffix}`];
    return !(options?.outputFile || variable('FILE') || variable('NAME'));
  });
}

function hasColours(isTTY: boolean): boolean {
  const { NO_COLOR, FORCE_COLOR = '', DEBUG_COLORS = '' } = process.env;
  if (NO_COLOR || OFF.includes(FORCE_COLOR) || OFF.includes(DEBUG_COLORS)) return false;
  return isTTY || Boolean(FORCE_COLOR || DEBUG_COLORS);
}

/** Where to print, and how. It heeds the variables that Playwright's own reporters do. */
export function screenOf(config: FullConfig, isMerge: boolean): TerminalScreen {
  // A merge's config does not tell which reporters its command line named.
  const stream = isMerge || isStdoutTaken(config) ? process.stderr : process.stdout;
  const forced = process.env.PLAYWRIGHT_FORCE_TTY;
  const isTTY = forced ? !OFF.includes(forced) : stream.isTTY;
  const forcedWidth = Number(/^\d{2,}/.exec(forced ?? '')?.[0]);
  const isColoured = hasColours(isTTY);
  return {
    stream,
    isTTY,
    get width() {
      return forcedWidth || stream.columns || LOG_WIDTH;
    },
    paint: (style, text) => (isColoured && text ? `\x1b[${CODES[style][0]}m${text}\x1b[${CODES[style][1]}m` : text),
  };
}
