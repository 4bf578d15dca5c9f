import { Command } from 'commander';
import type { LiveOptions } from './live-process.js';
import { phonesOption } from './live.js';
import { configOption } from './suite.js';
import { warn } from './terminal.js';

export function mcpCommand(version: string): Command {
  return new Command('mcp')
    .description('let a coding agent try goals and save them as tests, over MCP on standard input and output')
    .addOption(configOption())
    .option('--project <name>', 'the project whose app and phones are used (default: the first)')
    .addOption(phonesOption())
    .action((options: LiveOptions) => run(options, version));
}

async function run(options: LiveOptions, version: string): Promise<void> {
  const [{ serveStdio }, { mcpServer }, { ProjectHost }] = await Promise.all([
    import('@modelcontextprotocol/server/stdio'),
    import('../live/mcp/server.js'),
    import('./mcp-host.js'),
  ]);
  const gone = new AbortController();
  for (const event of ['end', 'close']) process.stdin.once(event, () => gone.abort());
  // A client that has gone has closed this pipe too, which must not cut the ending short.
  process.stderr.on('error', () => {});
  const host = new ProjectHost({ ...options, signal: gone.signal });
  serveStdio(() => mcpServer(host, version), { onerror: ({ message }) => warn(message) });
}
