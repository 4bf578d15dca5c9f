import path from 'node:path';
import { ConfigError, FlowError } from '../../core/errors.js';
import { DEFAULT_LOCALE } from '../../core/moment.js';
import { riskOfLabel } from '../../core/risk.js';
import { PLATFORMS, type Platform } from '../../core/settings.js';
import { filesUnder } from '../../core/walk.js';
import type { Flow, Scope } from '../../flows/flow.js';
import { readFlow } from '../../flows/store/files.js';
import { shownPath } from '../../flows/store/names.js';
import { declaredGraph } from './declared.js';
import { noSuchScreen, type Declared } from './format.js';
import type { Graph } from './graph.js';
import { oneLine, shown } from './names.js';
import { recordedGraph } from './recorded.js';

export interface Choice {
  declared?: Declared | undefined;
  platform?: Platform | undefined;
  locale?: string | undefined;
  /** The name or title of the screen that ways start on. */
  start?: string | undefined;
}

async function flowIn(file: string): Promise<Flow[]> {
  const platform = PLATFORMS.find((each) => each === path.basename(path.dirname(file)));
  if (!platform) throw new FlowError(`${shownPath(file)} is in no platform's folder (${PLATFORMS.join(', ')}).`);
  const flow = await readFlow(file);
  return flow ? [{ ...flow, key: { ...flow.key, platform } }] : [];
}

/** A broken flow stops it all, since the controls that it uses would pass for unused. */
export async function readFlows(folders: string[]): Promise<Flow[]> {
  const flows: Flow[] = [];
  for (const file of new Set(folders.flatMap((folder) => filesUnder(folder, /^[^.].*\.yaml$/))))
    flows.push(...(await flowIn(file)));
  return flows;
}

function editionOf({ locale, variant }: Scope): string {
  return oneLine([locale, variant && `variant ${variant}`].filter(Boolean).join(' '));
}

/** The flows by the name of their scope, in order. An app is named only where its platform has several. */
function byScope(flows: Flow[]): Map<string, Flow[]> {
  const apps = (platform: Platform) =>
    new Set(flows.filter(({ key }) => key.platform === platform).map(({ key }) => key.app));
  const crowded = PLATFORMS.filter((platform) => apps(platform).size > 1);
  const nameOf = ({ key }: Flow) =>
    oneLine([key.platform, crowded.includes(key.platform) ? key.app : '', editionOf(key)].join(' '));
  const names = [...new Set(flows.map(nameOf))].sort();
  return new Map(names.map((name) => [name, flows.filter((flow) => nameOf(flow) === name)]));
}

function counts(key: Scope, { declared, platform, locale = declared?.locale }: Choice): boolean {
  const fits = (wanted: string | undefined, own: string | undefined) => wanted === undefined || wanted === own;
  const language = locale ?? (declared && DEFAULT_LOCALE);
  return (
    fits(platform, key.platform) &&
    fits(language?.toLowerCase(), (key.locale ?? DEFAULT_LOCALE).toLowerCase()) &&
    (!declared ||
      (fits(declared.platform, key.platform) && fits(declared.app, key.app) && declared.variant === key.variant))
  );
}

/** Adds the risks that only a label tells of. A switch that says "Send me news" sends nothing. */
function markRisks({ views, edges }: Graph): void {
  for (const control of views.flatMap(({ controls }) => controls))
    if (control.role === 'button' || control.role === 'link') control.risk ??= riskOfLabel(shown(control.name));
  for (const edge of edges) edge.risk ??= edge.control?.risk;
}

/** A screen has another name in each locale, so the name need not be in every graph. */
function startAt(graphs: Graph[], wanted: string): void {
  const names = [...new Set(graphs.flatMap(({ views }) => views.map(({ name }) => name)))];
  if (!names.includes(wanted)) throw new ConfigError(noSuchScreen(wanted, names));
  for (const graph of graphs) {
    const start = graph.views.find(({ name }) => name === wanted);
    if (start) graph.start = start;
    else graph.notes.push(`It has no screen "${wanted}", so its ways start on "${graph.start.name}".`);
  }
}

/** One graph for each platform, app, locale and variant. */
export function graphsOf(flows: Flow[], choice: Choice = {}): Graph[] {
  const { declared, start } = choice;
  const chosen = flows.filter(({ key }) => counts(key, choice));
  const graphs = [...byScope(chosen)].flatMap(([scope, own]): Graph[] => {
    const recorded = recordedGraph(scope, own);
    const graph = declared ? declaredGraph(declared, scope, recorded) : recorded;
    return graph && own[0] ? [{ ...graph, edition: editionOf(own[0].key) }] : [];
  });
  const others = [...byScope(flows).keys()].join(', ');
  const lack = others ? `No flow fits. There are flows for: ${others}.` : 'There are no flows.';
  if (declared && !graphs.length)
    graphs.push({
      ...declaredGraph(declared, 'declared', undefined),
      notes: [`${lack} So no control counts as used.`],
    });
  if (!graphs.length)
    throw new ConfigError(`${lack} Record some by running the tests, or declare screens with --graph.`);
  graphs.forEach(markRisks);
  if (start !== undefined) startAt(graphs, start);
  return graphs;
}
