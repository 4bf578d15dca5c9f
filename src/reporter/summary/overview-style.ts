import { readFileSync } from 'node:fs';

const STYLE = `
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.45 var(--sans); overflow-wrap: anywhere; }
main { max-width: 1080px; margin: 0 auto; padding: 28px 20px 48px; }
h1, h2, h3, p, dl, dd, ul { margin: 0; padding: 0; }
h1 { font-size: 24px; margin-bottom: 16px; }
h2 { font-size: 17px; margin: 28px 0 10px; }
h3 { font-size: 15px; }
a { color: var(--accent); text-underline-offset: 3px; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
ul { list-style: none; }
dt, small, thead { color: var(--muted); font-size: 13px; }
small { display: block; font-weight: 400; }
code { display: block; margin-top: 8px; padding: 8px 12px; border-radius: 6px; background: var(--sunken); font: 13px/1.5 var(--mono); user-select: all; }

.card, .totals > div { background: var(--surface); border: 1px solid var(--line); border-radius: 10px; padding: 14px 16px; }
.card + .card { margin-top: 10px; }
.card li + li { margin-top: 10px; }
.totals { display: grid; grid-template-columns: repeat(4, 1fr); gap: 10px; }
.totals dd { white-space: pre-line; }
.totals dd::first-line { font-size: 1.15em; font-weight: 600; }
.notice { margin-bottom: 10px; padding: 10px 16px; border-radius: 10px; background: var(--healed-soft); color: var(--healed); }
.badge { display: inline-block; padding: 1px 9px; border-radius: 99px; font-size: 13px; font-weight: 600; white-space: nowrap; background: var(--sunken); color: var(--muted); }
.badge.passed { background: var(--passed-soft); color: var(--passed); }
.badge.failed { background: var(--failed-soft); color: var(--failed); }
.badge.flaky, .badge.interrupted { background: var(--healed-soft); color: var(--healed); }

.failure header { display: flex; gap: 4px 10px; align-items: baseline; }
.failure h3 { flex: 1; }
.failure header a { white-space: nowrap; font-weight: 600; }
.failure dl { display: grid; grid-template-columns: 1fr 1fr; gap: 8px 10px; margin-top: 10px; }
.failure dl > div { grid-column: 1 / -1; min-width: 0; }
.failure dd { white-space: pre-wrap; }
.failure dl > :is(.expected-part, .received-part) { grid-column: auto; padding: 8px 12px; border-radius: 6px; }
.expected-part { background: var(--passed-soft); & dt { color: var(--passed); } }
.received-part { background: var(--failed-soft); & dt { color: var(--failed); } }
.error-part dd { font: 13px/1.5 var(--mono); }

.card:has(table) { padding: 0; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 9px 12px; text-align: left; vertical-align: baseline; font-weight: 400; }
tbody tr { border-top: 1px solid var(--line); }
tbody th { width: 45%; }
thead th, td { overflow-wrap: normal; }
.steps, .cost, .time { text-align: right; white-space: nowrap; }
td.healed { color: var(--healed); font-weight: 600; }

@media (max-width: 760px) {
  main { padding: 18px 12px 32px; }
  h1 { font-size: 20px; }
  .totals { grid-template-columns: 1fr 1fr; font-size: 14px; }
  .totals > div { padding: 10px 12px; }
  .failure header { flex-wrap: wrap; justify-content: space-between; }
  .failure h3 { order: 1; flex-basis: 100%; }
  .failure dl { grid-template-columns: 1fr; }
  thead { position: absolute; clip-path: inset(50%); width: 1px; height: 1px; overflow: hidden; }
  table, tbody { display: block; }
  tbody tr { display: flex; flex-wrap: wrap; align-items: baseline; gap: 4px 14px; padding: 12px 16px; }
  tbody tr:first-child { border: 0; }
  th, td { padding: 0; }
  tbody th { width: 100%; order: -1; }
  td { font-size: 13px; }
  td.steps::after { content: ' steps'; }
  .cost { text-align: left; white-space: normal; }
}`;

export function overviewStyle(): string {
  return readFileSync(new URL('../../player/tokens.css', import.meta.url), 'utf8') + STYLE;
}
