// Reads what the HTML and Allure reporters wrote, as trees of one shape, and generates Allure's report.
import { execFile, spawnSync } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { inflateRawSync } from 'node:zlib';
import { ROOT, type Project } from './project.js';

export interface Row {
  title: string;
  /** Only the HTML report has it. */
  location?: { file: string; line: number };
  /** Content types. */
  attachments: string[];
  rows: Row[];
}

/** The first row with this title, at any depth. */
export function rowIn(rows: Row[], title: string): Row | undefined {
  return rows.find((row) => row.title === title) ?? rows.map((row) => rowIn(row.rows, title)).find(Boolean);
}

/** The JSON files of the zip archive that the HTML report holds inline. */
export function htmlData(project: Project): string[] {
  const [, base64] = /data:application\/zip;base64,([\w+/=]+)/.exec(project.read('playwright-report/index.html'))!;
  return unzip(Buffer.from(base64!, 'base64')).map(([, file]) => file.toString());
}

/** An archive's files, each after its name. */
export function unzip(zip: Buffer): [string, Buffer][] {
  const files: [string, Buffer][] = [];
  let entry = zip.readUInt32LE(zip.lastIndexOf('PK\x05\x06') + 16);
  while (zip.toString('latin1', entry, entry + 4) === 'PK\x01\x02') {
    const header = zip.readUInt32LE(entry + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const name = zip.toString('utf8', entry + 46, entry + 46 + zip.readUInt16LE(entry + 28));
    const stored = zip.subarray(start, start + zip.readUInt32LE(entry + 20));
    files.push([name, zip.readUInt16LE(entry + 10) ? inflateRawSync(stored) : stored]);
    entry += 46 + zip.readUInt16LE(entry + 28) + zip.readUInt16LE(entry + 30) + zip.readUInt16LE(entry + 32);
  }
  return files;
}

export function htmlRows(project: Project, title: string): Row[] {
  const tests = htmlData(project).flatMap((json) => JSON.parse(json).tests ?? []);
  const [result] = tests.find((test) => test.title === title).results;
  const rowOf = (step): Row => ({
    title: step.title,
    location: step.location,
    attachments: step.attachments.map((index) => result.attachments[index].contentType),
    rows: step.steps.map(rowOf),
  });
  return result.steps.map(rowOf);
}

/** A test's results in the order of its tries. */
export function allureResults(project: Project, title: string, folder = 'allure-results') {
  const files = project.list(folder).filter((file) => file.endsWith('-result.json'));
  const results = files.map((file) => JSON.parse(project.read(file))).filter(({ name }) => name === title);
  return results.toSorted((one, other) => one.start - other.start);
}

export function allureRows(project: Project, title: string): Row[] {
  const [result] = allureResults(project, title);
  const rowOf = (step): Row => ({
    title: step.name,
    attachments: step.attachments.map(({ type }) => type),
    rows: step.steps.map(rowOf),
  });
  return result.steps.map(rowOf);
}

export function hasJava(): boolean {
  return spawnSync('java', ['-version']).status === 0;
}

/** Runs a script of node_modules in the project's folder. */
export async function runScript(project: Project, [script, ...args]: string[], env = {}): Promise<void> {
  const options = { cwd: project.dir, env: { ...process.env, ...env } };
  await promisify(execFile)(process.execPath, [path.join(ROOT, 'node_modules', script), ...args], options);
}

/** Writes allure-report, as docs/reports.md says to. */
export function generateAllure(project: Project): Promise<void> {
  const command = ['allure-commandline/bin/allure', 'generate', 'allure-results', '--clean'];
  return runScript(project, command, { ALLURE_NO_ANALYTICS: 'true' });
}

/** A test as the generated report has it: its last try, with the earlier ones among its `extra.retries`. */
export function allureCase(project: Project, title: string) {
  const cases = project.list('allure-report/data/test-cases').map((file) => JSON.parse(project.read(file)));
  const shown = cases.filter(({ name, hidden }) => name === title && !hidden);
  if (shown.length !== 1) throw new Error(`Allure shows "${title}" ${shown.length} times.`);
  return shown[0];
}
