// These are not in vars.ts, which needs Node, so that a page can use them.
export const VAR_NAME = String.raw`[\p{L}_][\p{L}\p{N}_.-]*`;
export const PLACEHOLDER = new RegExp(String.raw`\{\{\s*(${VAR_NAME})\s*\}\}`, 'gu');

export function placeholdersIn(text: string): string[] {
  return [...new Set([...text.matchAll(PLACEHOLDER)].map(([, name = '']) => name))];
}
