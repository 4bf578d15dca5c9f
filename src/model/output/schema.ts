interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

type Result<T> = { readonly value: T; readonly issues?: undefined } | { readonly issues: readonly Issue[] };

/** A schema of zod 3, zod 4 or zod/mini, by the part that they share: Standard Schema. */
export interface OutputSchema<T = unknown> {
  readonly '~standard': {
    readonly vendor: string;
    readonly validate: (value: unknown) => Result<T> | Promise<Result<T>>;
    readonly types?: { readonly output: T } | undefined;
  };
}

/** What a schema parses to, as `z.output` gives it. */
export type Output<S extends OutputSchema> = NonNullable<S['~standard']['types']>['output'];

export type Path = readonly PropertyKey[];

const ISSUES_SHOWN = 5;

export function isSchema(value: unknown): value is OutputSchema {
  return (typeof value === 'object' || typeof value === 'function') && value !== null && '~standard' in value;
}

/** Runs the user's schema, with its refinements and transforms, on a plain value. */
export async function parseOutput<S extends OutputSchema>(
  schema: S,
  value: unknown,
  root?: string,
): Promise<{ value: Output<S> } | { problem: string }> {
  const result = await schema['~standard'].validate(value);
  if (!result.issues) return { value: result.value };
  const lines = result.issues.slice(0, ISSUES_SHOWN).map(({ path = [], message }) => {
    return `${pathText(
      path.map((part) => (typeof part === 'object' ? part.key : part)),
      root,
    )}: ${message}`;
  });
  const more = result.issues.length - lines.length;
  return { problem: [...lines, ...(more > 0 ? [`and ${more} more`] : [])].join('; ') };
}

/** `output.items[2].price` */
export function pathText(path: Path, root = 'output'): string {
  return `${root}${path.map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part)}`)).join('')}`;
}
