// Reads the built declarations as text, since types are gone at run time. The compiler writes them in one fixed layout.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../runner/project.js';

export interface Export {
  name: string;
  isDocumented: boolean;
  /** Those that an interface or a class declares itself. */
  members: string[];
  /** The members of an interface that have no doc comment. */
  bare: string[];
}

const ENTRIES = { '.': 'dist/index.d.ts', './reporter': 'dist/reporter/index.d.ts' };

function declared(file: string, name: string): Omit<Export, 'name'> {
  const declaration = new RegExp(
    String.raw`(\*/\n)?^export (?:declare |abstract )*(\w+) ${name}\b.*\n((?:[ }].*\n)*)`,
    'm',
  );
  const match = declaration.exec(readFileSync(file, 'utf8'));
  if (!match) throw new Error(`${file} does not declare ${name}.`);
  const [, comment, kind, body] = match;
  const members = [...body.matchAll(/^ {4}(?:readonly |abstract |get )*(\w+)\??[:(<]/gm)].map(([, member]) => member);
  const bare = members.filter((member) => !new RegExp(String.raw`\*/\n {4}(readonly )?${member}\b`).test(body));
  return {
    isDocumented: !!comment,
    members: /interface|class/.test(kind) ? [...new Set(members)] : [],
    bare: kind === 'interface' ? bare : [],
  };
}

export function publicExports(): Export[] {
  return Object.entries(ENTRIES).flatMap(([entry, file]) => {
    const statements = readFileSync(path.join(ROOT, file), 'utf8').matchAll(
      /^export (?:type )?\{(.+)\} from '(.+)\.js'/gm,
    );
    return [...statements].flatMap(([, list, from]) =>
      [...list.matchAll(/(?:type )?(\w+)(?: as (\w+))?/g)].map(([, own, name = own]) => ({
        name: `${entry} ${name}`,
        ...declared(path.join(ROOT, file, '..', `${from}.d.ts`), own),
      })),
    );
  });
}
