import { inOrder, standingOf, waysOf, type Graph, type View } from './graph.js';
import { captionOf, headOf, isTaken, lineOf } from './svg.js';

/** Mermaid and Markdown give a meaning to most ASCII signs, so all but the harmless ones are written as codes. */
function coded(text: string, opening = '#'): string {
  return text.replace(/[^\P{ASCII}a-zA-Z0-9 ,?-]/gu, (sign) => `${opening}${sign.charCodeAt(0)};`);
}

function chartOf(graph: Graph): string {
  const ways = waysOf(graph);
  const views = inOrder(graph, ways);
  const idOf = (view: View) => `s${views.indexOf(view)}`;
  const nodes = views.map((view) => {
    const lines = [headOf(view, standingOf(view, ways)), ...view.controls.map(lineOf)].map((line) => coded(line));
    return `${idOf(view)}["${lines.join('<br>')}"]${ways.has(view) ? '' : ':::lost'}`;
  });
  const edges = graph.edges.map(
    (edge) => `${idOf(edge.from)} ${isTaken(edge) ? '-->' : '-.->'}|"${coded(captionOf(edge))}"| ${idOf(edge.to)}`,
  );
  return ['flowchart TB', ...nodes, ...edges, 'classDef lost stroke-dasharray: 6 4'].join('\n  ');
}

/** The graphs as Markdown with Mermaid charts, for a pull request or a wiki. */
export function markdownOf(graphs: Graph[]): string {
  return graphs
    .map((graph) => `## ${coded(graph.scope, '&#')}\n\n\`\`\`mermaid\n${chartOf(graph)}\n\`\`\`\n`)
    .join('\n');
}
