import { describeAction, subjectsOf, withSubjects } from '../../core/actions.js';
import type { Route, Step } from '../../flows/flow.js';
import type { WrittenFlow } from '../../flows/store/format.js';
import type { Presence } from '../../screen/check.js';
import { ANY_NUMBER } from '../../screen/pattern.js';
import { isControl } from '../../screen/screen.js';
import type { Target } from '../../screen/target.js';
import { waysOf, type Edge, type Graph } from './graph.js';
import { best, isData, isSame, labelOf, namer, oneLine, shown } from './names.js';
import { present, siteAfter, siteOfStart, type Site } from './sites.js';

interface Atlas {
  sites: Site[];
  edges: Edge[];
}

interface Journey {
  goal: string;
  route: Route;
  start: Site;
}

function controlOn(site: Site, { role, name }: Target) {
  const known = site.controls.find((control) => isSame(control, { role, name }));
  const control = known ?? { role, name, in: [], isUsed: false };
  if (!known) site.controls.push(control);
  return control;
}

function see(site: Site, checks: Presence[]): void {
  for (const check of checks.filter((each) => isControl(each) && each.name && !isData(each.name))) {
    const control = controlOn(site, check);
    if (check.role === 'tab' && check.selected) control.isSelected = true;
  }
}

function use(site: Site, { action, risk }: Step) {
  // A code names no target, and goes into the row of numbered boxes.
  if (action.do === 'enterCode')
    for (const box of site.controls) box.isUsed ||= box.role === 'field' && box.name.includes(ANY_NUMBER);
  return subjectsOf(action).map((target) => {
    const control = controlOn(site, target);
    return Object.assign(control, {
      isUsed: true,
      in: [...control.in, ...(target.in ?? [])],
      risk: control.risk ?? risk,
    });
  });
}

function follow({ sites, edges }: Atlas, { goal, route: { from, steps, proof }, start }: Journey): void {
  let here = start;
  let risk: Step['risk'];
  const taken: Edge[] = [];
  see(here, from);
  for (const [at, step] of steps.entries()) {
    const [control] = use(here, step);
    const [effect, next] = [present(step.effect), steps[at + 1]];
    const to = siteAfter(sites, here, { effect, later: next ? subjectsOf(next.action) : present(proof) });
    risk ??= step.risk;
    if (to !== here) {
      taken.push({ from: here, to, step: oneLine(describeAction(withSubjects(step.action, labelOf))), control, risk });
      risk = undefined;
    }
    to.visitor ??= goal;
    see(to, effect);
    here = to;
  }
  // What a proof cites in a row is data, even where the platform calls it a button.
  see(
    here,
    present(proof).filter((check) => !check.in),
  );

  for (const edge of taken) {
    const twin = edges.find((other) => other.from === edge.from && other.to === edge.to && other.step === edge.step);
    if (!twin) edges.push(edge);
    const kept = twin ?? edge;
    kept.risk ??= edge.risk;
    // A risk that is left over was taken after the arrival, and is no part of the way.
    if (edge.from === start && edge === taken.at(-1) && !risk) kept.goal ??= goal;
  }
}

/** A tab bar is one thing, on however many screens it shows. A tab stays where it was tapped, or else first seen. */
function foldTabs(sites: Site[]): void {
  const tabs = sites.flatMap(({ controls }) => controls.filter(({ role }) => role === 'tab'));
  const ranked = [...tabs.filter(({ isUsed }) => isUsed), ...tabs];
  const spare = new Set(tabs.filter((tab) => !tab.isUsed && ranked.find((other) => isSame(tab, other)) !== tab));
  for (const site of sites) site.controls = site.controls.filter((control) => !spare.has(control));
}

function nameSites(sites: Site[]): void {
  const unique = namer((name, number) => `${name} ${number}`);
  for (const site of sites) {
    const mark = site.marks.find(({ role }) => role === 'tab' || role === 'button') ?? site.marks[0];
    const title = shown(site.title ?? '') || 'No title';
    const isPlain = site.title && !sites.some((other) => other !== site && other.title === site.title);
    site.name = unique(isPlain || !mark ? title : `${title} (${shown(mark.name)})`);
  }
}

/** Flows do not say where the app opens. Of the screens that lead far, a form outside the tabs is likely the sign-in. */
function guessStart({ sites, edges }: Atlas): Site | undefined {
  const reach = new Map(sites.map((start) => [start, waysOf({ start, edges }).size]));
  const farthest = Math.max(...reach.values());
  const far = sites.filter((site) => (reach.get(site) ?? 0) >= farthest * 0.75);
  const has = ({ marks }: Site, role: string) => marks.some((mark) => mark.role === role);
  const forms = far.filter((site) => has(site, 'field') && !has(site, 'tab'));
  return best(forms.length ? forms : far, ({ starts }) => starts);
}

/** The screens that the flows of one scope have been on. Undefined if they name none. */
export function recordedGraph(scope: string, flows: WrittenFlow[]): Graph | undefined {
  const atlas: Atlas = { sites: [], edges: [] };
  const journeys = flows
    .filter(({ key }) => key.kind !== 'interruptions')
    .flatMap(({ key: { goal }, routes }) => routes.map((route) => ({ goal, route })))
    .filter(({ route }) => route.from.length || route.steps.length)
    .map((journey) => ({ ...journey, start: siteOfStart(atlas.sites, journey.route.from) }));
  for (const { start, goal } of journeys) start.visitor ??= goal;
  for (const journey of journeys) follow(atlas, journey);
  foldTabs(atlas.sites);
  nameSites(atlas.sites);
  const start = guessStart(atlas);
  return start && { scope, views: atlas.sites, edges: atlas.edges, start, notes: [] };
}
