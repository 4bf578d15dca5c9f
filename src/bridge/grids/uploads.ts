import { existsSync } from 'node:fs';
import path from 'node:path';
import { ConfigError } from '../../core/errors.js';
import type { DeviceSettings } from '../../core/settings.js';
import type { Server } from './server.js';

/** A server elsewhere cannot read this machine's disk. A path that is not this machine's is taken for one of its own. */
export function expectReachableApp({ app, projectDir, capabilities }: DeviceSettings, server: Server): void {
  if (server.isLocal || !path.isAbsolute(app) || 'appium:app' in capabilities) return;
  const { vendor, origin } = server;
  if (vendor) {
    const { upload, variables, title } = vendor;
    throw new ConfigError(
      `${title} cannot read ${app}, which is on this machine. Upload it:\n\n` +
        `  curl -u "$${variables.user}:$${variables.key}" ${upload.form(app)} ${upload.url}\n\n` +
        `Then set mobileApp to its reference, '${upload.reference}'.`,
    );
  }
  if (!existsSync(app) && !app.startsWith(projectDir + path.sep)) return;
  throw new ConfigError(
    `The server at ${origin} cannot read ${app}, which is on this machine. Upload it to where the server can fetch ` +
      "it, and set mobileApp to that URL. If the server has the file too, give its path as 'appium:app' in capabilities.",
  );
}
