import type { Risk } from '../../core/risk.js';
import { quote } from '../../core/text.js';
import { placeholdersIn } from '../../core/vars.js';
import { slugOf } from '../../flows/store/names.js';
import { yaml } from '../../flows/store/source.js';
import { inOrder, standingOf, waysOf, type Control, type Edge, type Graph } from './graph.js';
import { isData, isSame, labelOf, namer, oneLine } from './names.js';
import { sentenceOf, type Candidate, type Sentence } from './sentence.js';

export interface Draft extends Sentence {
  name: string;
  risk: Risk | undefined;
  /** The graphs in which its control is unused. */
  scopes: string[];
  /** For whoever finishes it. */
  remarks: string[];
}

const HEADER = `# Drafts from \`tasks suggest\`, for controls that no recorded flow uses. None has been run.
# Move the ones worth having to your tasks, and add to each goal what must follow: a tap alone proves little.
`;

const isBack = ({ name }: Control) => /^(back|go back|navigate up)$/i.test(name);

/** Tabs and back buttons are the frame around the screens, and one draft for each is enough. */
const isFrame = (control: Control) => control.role === 'tab' || isBack(control);

function candidatesOf(graph: Graph): Candidate[] {
  const ways = waysOf(graph);
  return inOrder(graph, ways)
    .filter((view) => standingOf(view, ways) !== 'unreachable')
    .flatMap((view) =>
      view.controls
        .filter(({ isUsed }) => !isUsed)
        .map((control) => {
          const way = ways.get(view);
          const leads = graph.edges.find((edge) => edge.control === control)?.to;
          return { view, control, way, to: leads ?? (isBack(control) ? way?.at(-1)?.from : undefined) };
        }),
    );
}

function describeEdge({ goal, step, to, risk }: Edge): string {
  return `${goal ? `agent.run(${quote(goal)})` : step} → ${to.name}${risk ? ` (${risk})` : ''}`;
}

/** Flows keep no var's value, so they cannot tell that the screen `{{product}}` is the one called Red Kettle. */
function guessesAt({ edges }: Graph): string[] {
  const open = edges.filter(({ to }) => isData(to.title ?? '') && !to.controls.length);
  return open.map((edge) => `  It may be: ${describeEdge(edge)}`);
}

function describeWay({ view, way }: Candidate, graph: Graph): string[] {
  if (!way)
    return [`No way there is known, but the goal ${quote(view.visitor ?? '')} has been there.`, ...guessesAt(graph)];
  const steps = way.map((edge, at) => `  ${at + 1}. ${describeEdge(edge)}`);
  return way.length ? [`The way from "${graph.start.name}":`, ...steps] : ['It is on the first screen.'];
}

function draftOf(candidate: Candidate, graph: Graph, twins: Candidate[]): Draft {
  const { view, control, way } = candidate;
  const { goal, vars } = sentenceOf(candidate);
  const onTheWay = way?.find((edge) => edge.risk);
  const risk = control.risk ?? onTheWay?.risk;
  const cause = control.risk ? labelOf(control) : `the way there (${onTheWay?.step})`;
  const needs = placeholdersIn(goal).filter((name) => !Object.hasOwn(vars, name));
  const remarks = [
    risk && `RISKY (${risk}): ${cause} may do what cannot be taken back. Use a test account.`,
    ...describeWay(candidate, graph),
    twins.length > 0 && `It is also unused on: ${twins.map((twin) => twin.view.name).join(', ')}`,
    needs.length > 0 && `Pass the vars: ${needs.join(', ')}`,
  ].filter((remark) => typeof remark === 'string');
  const words = [graph.edition ?? '', view.title ?? view.name, control.name, ...control.in].filter(Boolean).map(slugOf);
  return { name: [...(risk ? ['risky'] : []), ...words].join('-'), goal, vars, risk, scopes: [graph.scope], remarks };
}

function draftsIn(graph: Graph): Draft[] {
  const all = candidatesOf(graph);
  const frame = all.filter(({ control }) => isFrame(control));
  const framed = frame.flatMap((candidate) => {
    const [first, ...twins] = frame.filter(({ control }) => isSame(control, candidate.control));
    return first === candidate ? draftOf(candidate, graph, twins) : [];
  });
  return [...all.filter((each) => !frame.includes(each)).map((each) => draftOf(each, graph, [])), ...framed];
}

/** One task serves every platform, so drafts that say the same are one. The risky ones come last. */
export function draftsOf(graphs: Graph[]): Draft[] {
  const drafts = new Map<string, Draft>();
  const all = graphs.flatMap((graph) => draftsIn(graph).map((draft) => ({ draft, edition: graph.edition })));
  for (const { draft, edition } of all) {
    const key = JSON.stringify([edition, draft.goal, draft.vars]);
    const twin = drafts.get(key);
    const scopes = [...new Set([...(twin?.scopes ?? []), ...draft.scopes])];
    drafts.set(key, { ...(twin && (twin.risk || !draft.risk) ? twin : draft), scopes });
  }
  const unique = namer((name, number) => `${name}-${number}`);
  return [...drafts.values()]
    .sort((a, b) => Number(!!a.risk) - Number(!!b.risk) || b.scopes.length - a.scopes.length)
    .map((draft) => ({ ...draft, name: unique(draft.name) }));
}

export function draftsYaml(drafts: Draft[]): string {
  const entries = drafts.map(({ name, goal, vars, scopes, remarks }) => {
    const comments = [...remarks, `Unused in: ${scopes.join(', ')}`].map(
      (remark) => `# ${remark.startsWith(' ') ? '  ' : ''}${oneLine(remark)}\n`,
    );
    const task = { name, goal, ...(Object.keys(vars).length > 0 && { vars }) };
    return comments.join('') + yaml().stringify([task], { lineWidth: 0 });
  });
  return [HEADER, ...entries].join('\n');
}
