import type { Platform } from '../core/settings.js';
import { android } from './android/dialect.js';
import type { Dialect } from './dialect.js';
import { ios } from './ios/dialect.js';
import { web } from './web/dialect.js';

const DIALECTS: Record<Platform, Dialect> = { web, android, ios };

export function dialectOf(platform: Platform): Dialect {
  return DIALECTS[platform];
}
