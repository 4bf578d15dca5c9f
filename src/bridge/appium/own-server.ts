import type { Endpoint } from './endpoint.js';
import { findInstallation } from './installation.js';
import { AppiumServer } from './server.js';

/** The server that a worker starts when the user names none. It is kept for as long as it runs and has the driver. */
export class OwnServer {
  #server: AppiumServer | undefined;

  async endpoint(projectDir: string, driverPackage: string, signal: AbortSignal): Promise<Endpoint> {
    const installation = findInstallation(projectDir, driverPackage);
    if (this.#server?.serves(installation)) return this.#server.endpoint;
    await this.stop();
    this.#server = await AppiumServer.start(installation, signal);
    return this.#server.endpoint;
  }

  async stop(): Promise<void> {
    await this.#server?.stop();
    this.#server = undefined;
  }
}
