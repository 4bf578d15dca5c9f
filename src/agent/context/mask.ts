import { replaceEchoes } from '../../core/echo.js';
import type { Secrets } from '../../core/secrets.js';

/** Masks a document as a screen is masked: it may hold a private value that no screen has shown yet. */
export function maskDocument(text: string, secrets: Secrets): string {
  return replaceEchoes(text, secrets.echoesIn(text, secrets.privacy.echoesOnScreen(text)));
}
