import { byClause, definitions, link, text } from '../overview-parts.js';
import type { Evaluation, Miss } from './evaluation.js';
import { footnotesOf, headlineOf, missNameOf, scoreColumnsOf, scoreTablesOf } from './words.js';
import type { ScoreColumn, ScoreTable } from './words.js';

export const EVALUATION_STYLE = `
.evaluation > * + * { margin-top: 10px; }
.scores { overflow-x: auto; }
.scores tbody th { width: 30%; min-width: 11em; }
.scores :is(td, thead th + th) { text-align: right; }
.scores td { white-space: nowrap; }
.scores .fault { color: var(--failed); font-weight: 600; }
.misses li { display: grid; grid-template-columns: 10em 1fr; gap: 2px 10px; align-items: baseline; justify-items: start; }

@media (max-width: 760px) {
  .scores tbody th { width: 100%; }
  .scores td::before { content: attr(data-label) ' '; color: var(--muted); font-weight: 400; }
  .misses li { grid-template-columns: 1fr; }
}`;

function tableOf({ heading, rows }: ScoreTable, columns: ScoreColumn[]): string {
  const headings = [heading, ...columns.map((column) => column.heading)].map((name) => `<th scope="col">${name}</th>`);
  const lines = rows.map(({ name, score }) => {
    const cells = columns.map(({ heading: label, cell, isFault }) => {
      const value = cell(score);
      return `<td data-label="${label}"${isFault && value !== '0' ? ' class="fault"' : ''}>${value}</td>`;
    });
    return `<tr><th scope="row">${text(name)}</th>${cells.join('')}</tr>`;
  });
  return `<div class="card scores"><table><thead><tr>${headings.join('')}</tr></thead><tbody>\n${lines.join('\n')}\n</tbody></table></div>`;
}

function itemOf(miss: Miss): string {
  const { kind, why, player } = miss;
  const name = text(missNameOf(miss));
  return (
    `<li><span class="badge ${kind === 'no verdict' ? 'interrupted' : 'failed'}">${kind}</span>` +
    `<div>${player ? link(player, name) : name}<small>${text(why)}</small></div></li>`
  );
}

export function evaluationCard(evaluation: Evaluation): string {
  const columns = scoreColumnsOf(evaluation);
  const parts = [
    `<dl class="totals">${definitions(headlineOf(evaluation).map(byClause))}</dl>`,
    ...footnotesOf(evaluation).map((note) => `<p class="notice">${note}</p>`),
    ...scoreTablesOf(evaluation).map((table) => tableOf(table, columns)),
    evaluation.misses.length ? `<ul class="card misses">${evaluation.misses.map(itemOf).join('\n')}</ul>` : '',
  ];
  return `<div class="evaluation">${parts.join('\n')}</div>`;
}
