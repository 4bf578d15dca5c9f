import { Command, Option } from 'commander';
import { PLATFORMS } from '../../core/settings.js';
import { RECIPES, type Flags } from './answers.js';

export function initCommand(version: string): Command {
  return new Command('init')
    .description('write a config, a first spec and ignore rules in this folder, and overwrite nothing')
    .addOption(new Option('--platform <name>', 'web is Chrome as a phone (default: by the app)').choices(PLATFORMS))
    .option('--app <app>', "a URL, the app's file, or the id of an installed app")
    .option('--model <name>', 'the model that records goals')
    .option('--allure', "add Allure's reporter (default: if the project has allure-playwright)")
    .option('--no-allure', 'leave it out')
    .addOption(new Option('--ci [recipes...]', 'write GitHub workflows (replay, if none is named)').choices(RECIPES))
    .option('--no-ci', 'write none')
    .option('-y, --yes', 'ask nothing, and take the default for what no flag says')
    .action(async (flags: Flags) => (await import('./init.js')).init(flags, version));
}
