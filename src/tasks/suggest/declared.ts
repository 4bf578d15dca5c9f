import { CONTROL_ROLES } from '../../screen/screen.js';
import type { Declared, DeclaredControl } from './format.js';
import type { Control, Edge, Graph, View } from './graph.js';
import { areAlike, best, isData, isSame, labelOf, oneLine } from './names.js';

function controlOf(written: DeclaredControl): Control {
  const role = CONTROL_ROLES.find((each) => written[each] !== undefined) ?? 'button';
  return { role, name: written[role] ?? '', in: written.in ? [written.in] : [], isUsed: false, risk: written.risk };
}

function asDeclared({ screens, start }: Declared, scope: string): Graph {
  const views = new Map<string, View>(
    screens.map(({ name, title = name }) => [name, { name: oneLine(name), title, controls: [] }]),
  );
  // The file was checked, so each name in it is a screen's.
  const viewOf = (name = screens[0]?.name ?? '') => views.get(name) as View;
  const edges: Edge[] = [];
  for (const { name, controls = [] } of screens)
    for (const written of controls) {
      const [from, control] = [viewOf(name), controlOf(written)];
      from.controls.push(control);
      if (written.to === name) control.isSelected = control.role === 'tab';
      else if (written.to) edges.push({ from, to: viewOf(written.to), step: `Tap ${labelOf(control)}`, control });
    }
  return { scope, views: [...views.values()], edges, start: viewOf(start), notes: [] };
}

const isTab = ({ role }: Control) => role === 'tab';

function sharedBy(view: View, seen: View): number {
  return seen.controls.filter((own) => !isTab(own) && view.controls.some((other) => isSame(own, other))).length;
}

function likeness(view: View, seen: View, recorded: View[]): number {
  const shared = sharedBy(view, seen);
  const hasTitle = ({ title }: View) => !!view.title && !!title && areAlike(view.title, title);
  // Of two screens under one title, it is the one that has its controls.
  if (hasTitle(seen))
    return shared || !recorded.some((other) => hasTitle(other) && sharedBy(view, other)) ? 1 + shared : 0;
  // A title that is data, such as a product's name, says nothing, so then most of the controls must agree.
  const isOpen = seen.title === undefined || isData(view.title ?? '');
  const share = shared / Math.min(view.controls.length, seen.controls.length);
  return isOpen && shared > 1 && share > 0.5 ? share : 0;
}

/** Marks the declared controls that a step has used. False if there is none. */
function markUse(controls: Control[], used: Control): boolean {
  const twins = controls.filter((control) => isSame(control, used));
  // A step names a section only where it must, so one that names none fits a control that has no twin.
  const isThere = (text: string) =>
    used.in.length ? used.in.some((other) => areAlike(text, other)) : twins.length === 1;
  const meant = twins.filter((control) => control.in.every(isThere));
  for (const control of meant) Object.assign(control, { isUsed: true, risk: control.risk ?? used.risk });
  return meant.length > 0;
}

/** The declared screens, with what the flows of one scope have used of them. */
export function declaredGraph(declared: Declared, scope: string, recorded: Graph | undefined): Graph {
  const graph = asDeclared(declared, scope);
  const visited = recorded?.views ?? [];
  const places = new Map(visited.map((seen) => [seen, best(graph.views, (view) => likeness(view, seen, visited))]));
  const tabs = graph.views.flatMap(({ controls }) => controls.filter(isTab));
  for (const [seen, view] of places) {
    const uses = seen.controls.filter(({ isUsed }) => isUsed);
    const lacking = uses.filter((used) => !markUse(isTab(used) ? tabs : (view?.controls ?? []), used));
    if (!view) continue;
    view.visitor ??= seen.visitor;
    if (lacking.length)
      graph.notes.push(`Used on "${view.name}", but not declared: ${lacking.map(labelOf).join(', ')}`);
  }
  const strays = visited.filter((seen) => !places.get(seen)).map(({ name }) => `"${name}"`);
  if (strays.length) graph.notes.push(`Visited, but not declared: ${strays.join(', ')}`);

  for (const edge of graph.edges) {
    const twin = recorded?.edges.find(({ from, to }) => places.get(from) === edge.from && places.get(to) === edge.to);
    edge.goal = twin?.goal;
    edge.risk = twin?.risk;
  }
  return graph;
}
