import { DeviceError, messageOf } from '../core/errors.js';
import type { Size } from '../core/geometry.js';
import type { Session } from './appium/session.js';

/** The driver has to fetch the video from the phone, and may have to join its pieces. */
const STOP_TIMEOUT = 120_000;

export interface VideoFormat {
  /** The picture is scaled to fit in it. */
  size?: Size;
  fps?: number;
}

/** How one driver is told to record an MP4 that browsers play. */
export interface Recorder {
  /** The most seconds that it records. Unless it is told, it stops after 180. */
  timeLimit: number;
  options(format: VideoFormat): object;
  /** What may be missing from a video of so many seconds. */
  caveat?(seconds: number): string | undefined;
}

interface Video {
  mp4: Buffer;
  /** What may be missing from it. */
  caveat?: string;
}

export interface Recording {
  /** The driver removes its own copies, on the phone and on its machine, as it hands the video over. */
  stop(): Promise<Video>;
}

/** Both drivers also stop, and remove what they have, when the session ends. */
export async function startRecording(session: Session, recorder: Recorder, format: VideoFormat): Promise<Recording> {
  const { timeLimit } = recorder;
  const options = { ...recorder.options(format), timeLimit, forceRestart: true };
  const fetchVideo = () => session.post<string | null>('/appium/stop_recording_screen', {}, STOP_TIMEOUT);
  try {
    await session.post('/appium/start_recording_screen', { options });
  } catch (error) {
    // A start that failed half-way may have left the recorder running.
    await fetchVideo().catch(() => {});
    throw new DeviceError(`The recording did not start. ${messageOf(error)}`, { cause: error });
  }
  const start = performance.now();
  return {
    async stop() {
      const seconds = (performance.now() - start) / 1000;
      const mp4 = Buffer.from((await fetchVideo()) ?? '', 'base64');
      const cut = seconds > timeLimit ? `It ends after ${timeLimit / 60} minutes, the driver's limit.` : undefined;
      return { mp4, caveat: cut ?? recorder.caveat?.(seconds) };
    },
  };
}
