import { createReadStream } from 'node:fs';
import { Command, Option } from 'commander';
import { ConfigError, DeviceError, messageOf } from '../core/errors.js';
import { count } from '../core/text.js';
import { labelOf } from '../screen/context.js';
import { describeScreen } from '../screen/describe.js';
import { parseSource } from '../screen/native/index.js';
import { xmlIn } from '../screen/native/saved.js';
import { absurd, LONGEST_SOURCE } from '../screen/native/xml.js';
import { buildScreen, type Element, type ScreenSource } from '../screen/screen.js';
import type { PhoneOptions } from './phone.js';
import { configOption } from './suite.js';
import { print, warn } from './terminal.js';

const UNREADABLE: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

export function screenCommand(): Command {
  return new Command('screen')
    .description('print what the model would be told of a screen')
    .argument('[file]', 'a saved page source, or - for standard input (default: the connected phone)')
    .option('--json', 'print the elements as JSON')
    .addOption(configOption())
    .option('--project <name>', 'the project whose phone is read')
    .addOption(new Option('--platform <name>', 'the kind of phone, where no config says').choices(['android', 'ios']))
    .action(show);
}

async function show(file: string | undefined, options: PhoneOptions & { json?: boolean }): Promise<void> {
  const source = file === undefined ? await (await import('./phone.js')).lookAtPhone(options) : await sourceIn(file);
  const screen = buildScreen(source);
  if (screen.cut) warn(`There may be more on this screen: ${screen.cut}.`);
  if (options.json) console.log(jsonOf(screen.elements));
  else print(describeScreen(screen));
}

async function sourceIn(file: string): Promise<ScreenSource> {
  const bytes = await bytesOf(file);
  try {
    return parseSource(xmlIn(bytes));
  } catch (error) {
    if (!(error instanceof DeviceError) || file === '-') throw error;
    throw new DeviceError(`${file}: ${error.message}`);
  }
}

/** Stops at a size that would be refused anyway, so that a stream without an end does not fill the memory. */
async function bytesOf(file: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === '-' ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((size += chunk.length) > LONGEST_SOURCE) break;
    }
  } catch (error) {
    throw new ConfigError(
      `Cannot read ${file}: ${UNREADABLE[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error)}.`,
    );
  }
  if (size > LONGEST_SOURCE) throw absurd(`has more than ${count(LONGEST_SOURCE, 'byte')}`);
  return Buffer.concat(chunks);
}

/** Every key is always there, with null for what does not apply. */
function jsonOf(elements: Element[]): string {
  const entries = elements.map((element) => {
    const { ref, role, value = null, id = null, checked = null, disabled, bounds } = element;
    return { ref, role, name: labelOf(element), value, id, checked, enabled: !disabled, bounds };
  });
  // JSON leaves these control characters bare.
  const escape = (character: string) => `\\u00${character.charCodeAt(0).toString(16)}`;
  return JSON.stringify(entries, null, 2).replace(/[\x7f-\x9f]/g, escape);
}
