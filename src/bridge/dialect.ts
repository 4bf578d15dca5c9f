import type { DeviceSettings } from '../core/settings.js';
import type { Capabilities } from './appium/capabilities.js';
import type { Session } from './appium/session.js';
import type { Device } from './device.js';
import type { Region } from '../core/moment.js';
import type { Recorder } from './video.js';

/** All that differs between platforms. */
export interface Dialect {
  /** The npm package of its Appium driver. */
  driverPackage: string;
  /** Throws when this machine lacks something that the session needs, before any server is started. */
  capabilities(settings: DeviceSettings): Promise<Capabilities>;
  /** What to do about a session that did not start, where the server's reason is a known one. */
  advise(reason: string): string | undefined;
  connect(session: Session, settings: DeviceSettings): Promise<Device>;
  /** Whether the device still answers. */
  isAlive(session: Session): Promise<boolean>;
  /** The options that the phone keeps when their session has ended. */
  lasting?: (keyof Region)[];
  /** Unset where the driver cannot record the screen. */
  recorder?: Recorder;
}
