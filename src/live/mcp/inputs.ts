// What a calling model names, and this process fetches, so that the value never passes through that model.
import { readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { ConfigError } from '../../core/errors.js';
import { quote } from '../../core/text.js';

const LARGEST_FILE = 10 * 1024 * 1024;

type Values = Record<string, string>;

/** The values that were given as they are, with those that were given by the names of environment variables. */
export function withEnvironment(given: Values | undefined, variables: Values | undefined): Values | undefined {
  if (!variables) return given;
  const read = Object.entries(variables).map(([name, variable]): [string, string] => [name, valueOf(variable)]);
  return { ...given, ...Object.fromEntries(read) };
}

function valueOf(variable: string): string {
  const value = Object.hasOwn(process.env, variable) ? process.env[variable] : undefined;
  if (!value) {
    const advice = `Ask the user to add it to "env" in the MCP client's settings, and to restart the server.`;
    throw new ConfigError(`The environment variable ${quote(variable)} is not set for the MCP server. ${advice}`);
  }
  if (value === process.env.OPENAI_API_KEY)
    throw new ConfigError(`${quote(variable)} holds the model's key, which is never typed into an app.`);
  return value;
}

/** Only a file of the project, so that the tool is no way round what its caller may read. */
export async function projectFile(dir: string, given: string): Promise<{ name: string; base64: string }> {
  const file = await realpath(path.resolve(dir, given)).catch(() => undefined);
  const stats = file?.startsWith(path.join(await realpath(dir), path.sep)) ? await stat(file) : undefined;
  if (!file || !stats?.isFile())
    throw new ConfigError(`${quote(given)} is not a file inside ${dir}. Give its path from there, or copy it there.`);
  if (stats.size > LARGEST_FILE) throw new ConfigError(`${quote(given)} has more than 10 MB. Use a smaller file.`);
  return { name: path.basename(given), base64: await readFile(file, 'base64') };
}
