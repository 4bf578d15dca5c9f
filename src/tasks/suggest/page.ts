import { count } from '../../core/text.js';
import { escapeHtml } from '../../core/html.js';
import { inOrder, standingOf, waysOf, type Control, type Graph } from './graph.js';
import { labelOf } from './names.js';
import { svgOf } from './svg.js';

const STYLE = `
:root { color-scheme: light dark; --ink: #1f2328; --paper: #fff; --card: #f6f8fa; --line: #6e7781; --used: #116329; --unused: #7d3200; --band: #ffe9c2; --lost: #b3202c }
@media (prefers-color-scheme: dark) { :root { --ink: #e6edf3; --paper: #0d1117; --card: #161b22; --line: #8b949e; --used: #6fdd8b; --unused: #ffd58a; --band: #452c08; --lost: #ff9492 } }
body { margin: 24px; font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper) }
h2 { margin: 40px 0 0 } p { max-width: 90ch } summary { cursor: pointer }
table { border-collapse: collapse } th, td { padding: 4px 16px 4px 0; border-top: 1px solid var(--line); text-align: left; vertical-align: top }
td ul { margin: 0; padding: 0; list-style: none }
.picture { overflow-x: auto } svg { max-width: 100%; font: 12px ui-monospace, Menlo, Consolas, monospace; fill: var(--ink) }
.screen { fill: var(--card); stroke: var(--line) } .start .screen { stroke: var(--ink); stroke-width: 2.5 }
.no-known-way .screen, .unreachable .screen { stroke-dasharray: 6 4; stroke-width: 2 }
.unreachable .screen { stroke: var(--lost) } .unreachable .head { fill: var(--lost) }
.head { font-weight: 700 } .band { fill: var(--band) }
.used { fill: var(--used); color: var(--used) } .unused { fill: var(--unused); color: var(--unused) }
.edge { fill: none; stroke: var(--line); stroke-width: 1.5 } marker { fill: var(--line) } .untaken { stroke-dasharray: 4 4 }
.caption { text-anchor: middle; paint-order: stroke; stroke: var(--paper); stroke-width: 6; stroke-linejoin: round }`;

const LEGEND = `<p><span class="used">✓ A recorded step uses the control.</span> <span class="unused">○ None does.</span>
A word in brackets after a control is its risk. A dashed arrow is one that no flow takes. No arrow leads from the start
to a dashed screen: it has <b>no known way</b> if a flow has been there, and is <b>unreachable</b> if none has.</p>
<p>Flows name only a few controls of each screen, so an app has more unused ones than flows alone can show.</p>`;

export function summaryOf(graph: Graph): string {
  const controls = graph.views.flatMap((view) => view.controls);
  const used = controls.filter(({ isUsed }) => isUsed).length;
  const ways = waysOf(graph);
  const lost = (['no known way', 'unreachable'] as const).flatMap((standing) => {
    const names = graph.views.filter((view) => standingOf(view, ways) === standing).map(({ name }) => `"${name}"`);
    return names.length ? `; ${standing}: ${names.join(', ')}` : [];
  });
  return `${count(graph.views.length, 'screen')}, ${used} of ${count(controls.length, 'known control')} used${lost.join('')}`;
}

function list(items: string[]): string {
  return items.length ? `<ul>${items.map((item) => `<li>${escapeHtml(item)}</li>`).join('')}</ul>` : '';
}

function tableOf(graph: Graph): string {
  const ways = waysOf(graph);
  const describe = (control: Control) => labelOf(control) + (control.risk ? ` [${control.risk}]` : '');
  const rows = inOrder(graph, ways).map((view) => {
    const cells = [
      standingOf(view, ways),
      list(view.controls.filter(({ isUsed }) => !isUsed).map(describe)),
      list(view.controls.filter(({ isUsed }) => isUsed).map(describe)),
      list(graph.edges.filter(({ from }) => from === view).map(({ step, to }) => `${step} → ${to.name}`)),
    ];
    return `<tr><th scope="row">${escapeHtml(view.name)}</th>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`;
  });
  const heads = ['Screen', 'Way', 'Unused', 'Used', 'Leads to'].map((head) => `<th scope="col">${head}</th>`);
  return `<table><tr>${heads.join('')}</tr>\n${rows.join('\n')}</table>`;
}

async function sectionOf(graph: Graph, at: number): Promise<string> {
  const id = `graph-${at + 1}`;
  return `<h2 id="${id}">${escapeHtml(graph.scope)}</h2>
<p>${escapeHtml(summaryOf(graph))}.</p>${list(graph.notes)}
<div class="picture" role="group" aria-labelledby="${id}" tabindex="0">${await svgOf(graph, id)}</div>
<details><summary>As a table</summary>${tableOf(graph)}</details>`;
}

/** One page with every graph. It loads nothing and has no script. */
export async function pageOf(graphs: Graph[]): Promise<string> {
  const links = graphs.map(({ scope }, at) => `<li><a href="#graph-${at + 1}">${escapeHtml(scope)}</a></li>`);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Screens and their controls</title>
<style>${STYLE}
nav ul { display: flex; flex-wrap: wrap; gap: 4px 24px; padding: 0; list-style: none }</style>
<main>
<h1>Screens and their controls</h1>
${LEGEND}
${graphs.length > 1 ? `<nav aria-label="Graphs"><ul>${links.join('')}</ul></nav>` : ''}
${(await Promise.all(graphs.map(sectionOf))).join('\n')}
</main>
</html>
`;
}
