import { EVALUATION_STYLE, evaluationCard } from './evaluation/overview.js';
import { byClause, definitions, link, text } from './overview-parts.js';
import { overviewStyle } from './overview-style.js';
import { triesIn } from './retried.js';
import { failedAttemptOf, healsIn, namesIn, placeOf, rowsOf, type Row } from './rows.js';
import type { RunSummary, TestSummary } from './summary.js';
import { adviceOn, caveatsOf, partsOf, tally, totalsOf } from './words.js';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
const HEADINGS = ['Result', 'Test', 'Steps', 'Cost', 'Goals', 'Time'];

/** A test has more than one player where its hooks used an agent too. */
function playerLinks(players: string[]): string {
  return players
    .map((player, at) => link(player, players.length > 1 ? `Player ${at + 1}` : 'Open the player'))
    .join(' ');
}

function section(title: string, cards: string[]): string {
  return cards.length ? `<section><h2>${title}</h2>\n${cards.join('\n')}</section>` : '';
}

function failureCard(test: TestSummary, name: string): string[] {
  const attempt = failedAttemptOf(test);
  if (!attempt?.failure) return [];
  return [
    `<article class="card failure"><header><span class="badge ${test.outcome}">${test.outcome}</span>` +
      `<h3>${text(name)}<small>${text(placeOf(test))}</small></h3>${playerLinks(attempt.players)}</header>` +
      `<dl>${definitions(partsOf(attempt.failure))}</dl></article>`,
  ];
}

function healCards({ tests, pendingHeals }: RunSummary): string[] {
  const items = healsIn(tests).map(({ goal, heal }) => `<li><small>${text(goal)}</small>${text(heal)}</li>`);
  const cards = [
    items.length ? `<ul>${items.join('')}</ul>` : '',
    pendingHeals ? `<p>${text(adviceOn(pendingHeals))}</p><code>${text(pendingHeals.command)}</code>` : '',
  ];
  return cards.filter(Boolean).map((html) => `<div class="card">${html}</div>`);
}

function retryCards({ tests }: RunSummary): string[] {
  const items = triesIn(tests).map(
    ({ goal, ending, tries }) => `<li><small>${ending}: ${text(goal)}</small>${tries.map(text).join('<br>')}</li>`,
  );
  return items.length ? [`<div class="card"><ul>${items.join('')}</ul></div>`] : [];
}

function tableRow({ attempt, tone, result, name, steps, cost, goals, time }: Row, test: TestSummary): string {
  const { players, figures } = attempt;
  const title =
    players.length === 1 && players[0] ? link(players[0], text(name)) : `${text(name)} ${playerLinks(players)}`;
  return (
    `<tr><td><span class="badge ${tone}">${result}</span></td>` +
    `<th scope="row">${title}<small>${text(placeOf(test))}</small></th>` +
    `<td class="steps">${steps}</td><td class="cost">${cost}</td>` +
    `<td${figures.goals.healed ? ' class="healed"' : ''}>${goals}</td><td class="time">${time}</td></tr>`
  );
}

function table(rows: string[]): string {
  const headings = HEADINGS.map((name) => `<th scope="col" class="${name.toLowerCase()}">${name}</th>`);
  return `<div class="card"><table><thead><tr>${headings.join('')}</tr></thead><tbody>\n${rows.join('\n')}\n</tbody></table></div>`;
}

/** One page with no script, which loads nothing. */
export function overviewOf(summary: RunSummary): string {
  const { tests, outcomes, warnings, evaluation } = summary;
  const nameOf = namesIn(summary);
  const title = `Agent tests: ${tally(outcomes)}`;
  const failures = tests.flatMap((test) => failureCard(test, nameOf(test)));
  const rows = tests.flatMap((test) => rowsOf(test, nameOf(test)).map((row) => tableRow(row, test)));
  return [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${title}</title>`,
    '<link rel="icon" href="data:,">',
    `<style>${overviewStyle()}${evaluation ? EVALUATION_STYLE : ''}</style>`,
    `<main><h1>${title}</h1>`,
    ...caveatsOf(summary).map((caveat) => `<p class="notice">${text(caveat)}</p>`),
    `<dl class="totals">${definitions(totalsOf(summary).map(byClause))}</dl>`,
    ...(evaluation ? [section('Evaluation', [evaluationCard(evaluation)])] : []),
    section('Failures', failures),
    section('Retried goals', retryCards(summary)),
    section('Heals', healCards(summary)),
    section(
      'Warnings',
      warnings.map((warning) => `<p class="notice">${text(warning)}</p>`),
    ),
    section('Tests', [table(rows)]),
    '</main>',
    '</html>\n',
  ].join('\n');
}
