import { noUsage, type Usage } from '../../core/usage.js';

export function totalOf(parts: Usage[]): Usage {
  const total = noUsage();
  for (const part of parts) for (const key of Object.keys(total) as (keyof Usage)[]) total[key] += part[key];
  return total;
}
