import { ConfigError } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import type { Model } from '../../model/model.js';
import type { Enclosure } from './files.js';

/** A screen has its text to go by. A file's picture has none, so an answer that was given without it is a guess. */
export function expectSight({ name, vision }: Model, enclosure: Enclosure | undefined): void {
  const [picture] = enclosure?.files ?? [];
  if (!picture || vision !== false) return;
  throw new ConfigError(
    `The model "${name}" has to read the picture ${quote(picture.name)}, but cannot see: its vision is false, or its ` +
      'server refuses pictures.\nGive the goal a profile whose model can, or pass what the picture says as text.',
  );
}
