import { ConfigError } from '../core/errors.js';
import type { Platform } from '../core/settings.js';
import type { Dialect } from './dialect.js';
import { web } from './web/dialect.js';

const DIALECTS: Partial<Record<Platform, Dialect>> = { web };

export function dialectOf(platform: Platform): Dialect {
  const dialect = DIALECTS[platform];
  if (dialect) return dialect;
  throw new ConfigError(`platform is '${platform}', but only 'web' is available in this version. Use platform: 'web'.`);
}
