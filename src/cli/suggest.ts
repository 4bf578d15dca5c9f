import path from 'node:path';
import { Command, Option } from 'commander';
import { ConfigError } from '../core/errors.js';
import { PLATFORMS } from '../core/settings.js';
import { count } from '../core/text.js';
import { isInside } from '../core/walk.js';
import { draftsOf, draftsYaml } from '../tasks/suggest/drafts.js';
import { readDeclared } from '../tasks/suggest/file.js';
import { graphsOf, readFlows, type Choice } from '../tasks/suggest/graphs.js';
import { markdownOf } from '../tasks/suggest/mermaid.js';
import { writeOutput } from '../tasks/suggest/output.js';
import { pageOf, summaryOf } from '../tasks/suggest/page.js';
import { configOption, flowFolders, type SuiteOptions } from './suite.js';
import { print } from './terminal.js';

type Options = SuiteOptions & Omit<Choice, 'declared'> & { graph?: string; out: string };

export function suggestCommand(): Command {
  return new Command('suggest')
    .description('draw the screens, and draft tasks for the controls that no flow uses')
    .argument('[folder]', "a folder of flows (default: the projects' flows folders)")
    .option('--graph <file>', 'a YAML file that declares the screens')
    .option('--out <folder>', 'where the picture and the drafts go', 'suggested')
    .option('--start <screen>', 'the screen that the app opens on')
    .addOption(new Option('--platform <name>', 'only this platform').choices(PLATFORMS))
    .option('--locale <name>', 'only this locale, such as en-US')
    .addOption(configOption())
    .action(suggest);
}

async function suggest(folder: string | undefined, options: Options): Promise<void> {
  const { out } = options;
  const declared = options.graph === undefined ? undefined : readDeclared(options.graph);
  const folders = flowFolders(folder, options);
  if (folders.some((each) => isInside(each, path.resolve(out))))
    throw new ConfigError(`${out} is among the flows, where drafts would count as broken flows. Name another --out.`);

  const graphs = graphsOf(await readFlows(folders), { ...options, declared });
  const drafts = draftsOf(graphs);
  writeOutput(out, {
    'graph.html': await pageOf(graphs),
    'graph.md': markdownOf(graphs),
    'drafts.yaml': draftsYaml(drafts),
  });

  for (const graph of graphs) print([`${graph.scope}: ${summaryOf(graph)}`, ...graph.notes].join('\n  '));
  const risky = drafts.filter(({ risk }) => risk).length;
  print(`\n${count(drafts.length, 'draft')}${risky ? ` (${risky} risky)` : ''} in ${path.join(out, 'drafts.yaml')}`);
  print(`The picture is ${path.join(out, 'graph.html')}, and graph.md has it in Mermaid.`);
  if (!declared) print('Flows name only a few controls of each screen. Declare the rest with --graph.');
}
