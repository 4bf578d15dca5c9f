import type { EdgeLabel, GraphLabel, NodeLabel, Point } from '@dagrejs/dagre';
import stringWidth from 'string-width';
import { shorten } from '../../core/text.js';
import { escapeHtml } from '../../core/html.js';
import { curveOf } from './curve.js';
import { inOrder, standingOf, waysOf, type Control, type Edge, type Graph, type Standing, type View } from './graph.js';
import { shown } from './names.js';

/** In pixels. The font is monospaced, so that text can be measured with no browser. */
const [CHARACTER, LINE, PADDING, HEAD] = [7.3, 18, 10, 28];
const LONGEST = 40;

const widthOf = (text: string) => Math.ceil(stringWidth(text) * CHARACTER);
const cut = (text: string) => shorten(text, LONGEST);
const round = (value = 0) => Math.round(value);

export function headOf({ name }: View, standing: Standing): string {
  return standing === 'reachable' ? cut(name) : `${cut(name)} [${standing}]`;
}

/** The mark says as much as the colour does. */
export function lineOf({ role, name, isUsed, risk }: Control): string {
  return `${isUsed ? '✓' : '○'} ${role} ${cut(shown(name))}${risk ? ` [${risk}]` : ''}`;
}

export function captionOf({ control, step }: Edge): string {
  return cut(control?.name ? shown(control.name) : step);
}

export const isTaken = ({ control }: Edge) => control?.isUsed ?? true;

function text(content: string, { x, y }: Point, kind: string): string {
  return `<text class="${kind}" x="${round(x)}" y="${round(y)}">${escapeHtml(content)}</text>`;
}

function boxOf(view: View, standing: Standing): NodeLabel {
  const width = Math.max(...[headOf(view, standing), ...view.controls.map(lineOf)].map(widthOf)) + 2 * PADDING;
  return { width, height: HEAD + view.controls.length * LINE + (view.controls.length ? 6 : 0) };
}

function drawView(view: View, standing: Standing, { x = 0, y = 0, width, height }: NodeLabel): string {
  const rows = view.controls.map((control, at) => {
    const top = HEAD + at * LINE;
    const band = control.isUsed ? '' : `<rect class="band" x="2" y="${top}" width="${width - 4}" height="${LINE}"/>`;
    return band + text(lineOf(control), { x: PADDING, y: top + 13 }, control.isUsed ? 'used' : 'unused');
  });
  const kind = standing.replaceAll(' ', '-');
  return `<g class="${kind}" transform="translate(${round(x - width / 2)} ${round(y - height / 2)})">
<rect class="screen" width="${width}" height="${height}" rx="6"/>
${text(headOf(view, standing), { x: PADDING, y: 19 }, 'head')}${rows.join('\n')}</g>`;
}

function drawEdge(edge: Edge, curve: string, arrow: string): string {
  return `<path class="edge${isTaken(edge) ? '' : ' untaken'}" d="${curve}" marker-end="url(#${arrow})"/>`;
}

/** The graph as a picture, to be styled by the page. `id` is unique there. */
export async function svgOf(graph: Graph, id: string): Promise<string> {
  const dagre = await import('@dagrejs/dagre');
  const ways = waysOf(graph);
  const views = inOrder(graph, ways);
  const whole: GraphLabel = { rankdir: 'TB', nodesep: 20, ranksep: 64, marginx: 8, marginy: 8 };
  const plan = new dagre.Graph({ multigraph: true }).setGraph(whole);
  const keyOf = (view: View) => String(views.indexOf(view));
  const boxes = new Map(views.map((view) => [view, boxOf(view, standingOf(view, ways))]));
  const lines = new Map<Edge, EdgeLabel>(
    graph.edges.map((edge) => [edge, { width: widthOf(captionOf(edge)), height: LINE, labelpos: 'c' }]),
  );
  for (const [view, box] of boxes) plan.setNode(keyOf(view), box);
  for (const [at, [{ from, to }, line]] of [...lines].entries()) plan.setEdge(keyOf(from), keyOf(to), line, String(at));
  // Dagre writes the places into the objects that it was given.
  dagre.layout(plan);

  const endsOf = ({ from, to }: Edge) => [boxes.get(from), boxes.get(to)] as [NodeLabel, NodeLabel];
  const shapes = [
    ...[...lines].map(([edge, { points = [] }]) =>
      drawEdge(edge, curveOf(points, endsOf(edge), [...boxes.values()]), `${id}-arrow`),
    ),
    ...[...lines].map(([edge, { x = 0, y = 0 }]) => text(captionOf(edge), { x, y: y + 4 }, 'caption')),
    ...[...boxes].map(([view, box]) => drawView(view, standingOf(view, ways), box)),
  ];
  const [width, height] = [round(whole.width), round(whole.height)];
  const label = escapeHtml(`The screens of ${graph.scope}. The table after it says the same.`);
  return `<svg role="img" aria-label="${label}" viewBox="0 0 ${width} ${height}" width="${width}" style="min-width:${round(width * 0.75)}px">
<marker id="${id}-arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
${shapes.join('\n')}
</svg>`;
}
