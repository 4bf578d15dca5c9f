import { escapeHtml } from '../../core/html.js';
import { inert, type Labelled } from './words.js';

/** Isolated, so that a right-to-left text does not reorder what stands beside it. */
export function text(foreign: string): string {
  return `<bdi>${escapeHtml(inert(foreign))}</bdi>`;
}

export function definitions(parts: Labelled[]): string {
  return parts
    .map(
      ([label, value]) =>
        `<div class="${label.toLowerCase().replaceAll(' ', '-')}-part"><dt>${label}</dt><dd>${text(value)}</dd></div>`,
    )
    .join('');
}

/** A clause a line, so that no number is parted from its noun. */
export function byClause([label, value]: Labelled): Labelled {
  return [label, value.replace(/, (?![^(]*\))| (?=\()/g, '\n')];
}

export function link(player: string, html: string): string {
  return `<a href="${escapeHtml(player)}">${html}</a>`;
}
