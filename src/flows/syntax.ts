import { z } from 'zod/v4';
import type { Check } from '../screen/check.js';
import { ROLES, type Role } from '../screen/screen.js';
import type { Target } from '../screen/target.js';

/** Text in a flow. Someone who edits one by hand may well leave `12` unquoted. */
export const textSchema = z.union([z.string(), z.number().transform(String)], { error: 'expected text' });

const roleFields = Object.fromEntries(ROLES.map((role) => [role, textSchema.optional()])) as Record<
  Role,
  z.ZodOptional<typeof textSchema>
>;

/** The fields of a written target, `{ button: View, in: "{{product}}" }`, for schemas that add to them. */
export const targetFields = {
  ...roleFields,
  id: textSchema.optional(),
  in: z.union([textSchema, z.array(textSchema)]).optional(),
  // Someone who counts from 0 would get the first row for both 0 and 1.
  position: z
    .int()
    .refine((position) => position !== 0, 'the first row is 1, and the last -1')
    .optional(),
};

export type WrittenTarget = z.output<z.ZodObject<typeof targetFields>>;

/** Turns written fields into a target, or reports why not. For use in a `transform`. */
function readTarget(written: WrittenTarget, context: z.RefinementCtx): Target {
  const [role, ...others] = ROLES.filter((each) => written[each] !== undefined);
  if (role === undefined || others.length) {
    context.addIssue({ code: 'custom', message: 'expected one role with its name, such as { button: Save }' });
    return z.NEVER;
  }
  const around = written.in === undefined ? undefined : [written.in].flat();
  return defined({ role, name: written[role] ?? '', id: written.id, in: around, position: written.position });
}

export function writeTarget({ role, name, id, in: around = [], position }: Target): WrittenTarget {
  return defined({ [role]: name, in: around.length > 1 ? around : around[0], position, id });
}

export const targetSchema = z.strictObject(targetFields).transform(readTarget);

const stateFields = {
  value: textSchema.optional(),
  checked: z.boolean().optional(),
  selected: z.boolean().optional(),
  disabled: z.boolean().optional(),
  invalid: z.boolean().optional(),
  rows: z.int().min(0).optional(),
  is: z.enum(['gone', 'changed']).optional(),
};

export const checkSchema = z
  .strictObject({ ...targetFields, ...stateFields, absent: textSchema.optional() })
  .transform(({ absent, ...written }, context): Check => {
    if (absent === undefined) {
      const { value, checked, selected, disabled, invalid, rows, is } = written;
      return { ...readTarget(written, context), ...defined({ value, checked, selected, disabled, invalid, rows, is }) };
    }
    if (Object.keys(written).length) context.addIssue({ code: 'custom', message: '"absent" takes no other field' });
    return { absent };
  });

export function writeCheck(check: Check): z.input<typeof checkSchema> {
  if ('absent' in check) return check;
  const { value, checked, selected, disabled, invalid, rows, is } = check;
  return { ...writeTarget(check), ...defined({ value, checked, selected, disabled, invalid, rows, is }) };
}

/** The object without its undefined fields, so that equal values are written alike. */
export function defined<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}
