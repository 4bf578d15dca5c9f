import { Client, type Progress } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Project, RunOptions } from '../runner/project.js';
import { CLI } from './rig.js';

/** The official client, on the real `mcp` command in a project. */
export async function connectMcp(project: Project, options: RunOptions = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'mcp', ...(options.args ?? [])],
    cwd: project.dir,
    env: project.environment(options) as Record<string, string>,
    stderr: 'pipe',
  });
  let stderr = '';
  transport.stderr?.on('data', (text) => (stderr += text));
  const client = new Client({ name: 'test', version: '1' });
  /** Such as a line on standard output that is not protocol. */
  const faults: Error[] = [];
  client.onerror = (error) => faults.push(error);
  await client.connect(transport);
  // From here on the client checks each result against its tool's output schema.
  const { tools } = await client.listTools();

  async function call(name: string, args = {}, more: { signal?: AbortSignal; onprogress?(news: Progress): void } = {}) {
    const { content, structuredContent, isError = false } = await client.callTool({ name, arguments: args }, more);
    const text = content.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n');
    return { isError, content, text, ...(structuredContent as object) } as Record<string, unknown> & { text: string };
  }
  return { tools, call, faults, stderr: () => stderr, close: () => client.close() };
}

export type Mcp = Awaited<ReturnType<typeof connectMcp>>;
