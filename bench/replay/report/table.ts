/** Lines up rows of cells: the first column to the left, and the figures to the right. */
export function table(rows: string[][]): string {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const pad = (cell: string, column: number) => (column ? cell.padStart(width(column)) : cell.padEnd(width(column)));
  return rows.map((row) => row.map(pad).join('   ').trimEnd()).join('\n');
}

export function seconds(milliseconds: number): string {
  return `${(milliseconds / 1000).toFixed(2)} s`;
}
