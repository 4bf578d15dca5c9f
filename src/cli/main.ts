#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';
import { messageOf } from '../core/errors.js';
import { doctorCommand } from './doctor.js';
import { acceptCommand } from './flows/accept.js';
import { exportCommand } from './flows/export.js';
import { listCommand } from './flows/list.js';
import { pruneCommand } from './flows/prune.js';
import { initCommand } from './init/command.js';
import { liveCommand } from './live.js';
import { mcpCommand } from './mcp.js';
import { screenCommand } from './screen.js';
import { tasksCommand } from './tasks.js';
import { fail } from './terminal.js';

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };

const program = new Command('playwright-mobile-agent').version(version);
program.addCommand(initCommand(version));
program.addCommand(doctorCommand());
program
  .command('flows')
  .description('look after the recorded flows')
  .addCommand(listCommand())
  .addCommand(acceptCommand())
  .addCommand(exportCommand())
  .addCommand(pruneCommand());

program.addCommand(tasksCommand());
program.addCommand(screenCommand());
program.addCommand(liveCommand());
program.addCommand(mcpCommand(version));

await program.parseAsync().catch((error: unknown) => fail(messageOf(error)));
