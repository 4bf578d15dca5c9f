import { Command } from 'commander';
import type { DoctorOptions } from './doctor/examine.js';
import { configOption } from './suite.js';

export function doctorCommand(): Command {
  return new Command('doctor')
    .description('check whether a run can work here, and say what to fix')
    .addOption(configOption())
    .option('--project <name>', 'the one project to check (default: all that use the agent)')
    .option('--no-model-call', 'do not put a small question to the model, and so spend nothing')
    .action(async (options: DoctorOptions) => (await import('./doctor/examine.js')).examine(options));
}
