// Screen recording. Nothing is filmed: every video is the same second of H.264.
import { readFileSync } from 'node:fs';

const CLIP = new URL('clip.mp4', import.meta.url);
const SHARED_OPTIONS = ['timeLimit', 'forceRestart'];

/** The two commands of a driver that takes these options and records for `longest` seconds at most. */
export function recordingCommands({ options, longest }) {
  return {
    startRecordingScreen(session, given) {
      const { timeLimit = 180 } = given ?? {};
      const unknown = Object.keys(given ?? {}).find((name) => ![...SHARED_OPTIONS, ...options].includes(name));
      if (unknown) throw new Error(`The real driver has no recording option '${unknown}'`);
      if (!(timeLimit > 0 && timeLimit <= longest))
        throw new Error(`The timeLimit value must be in range [1, ${longest}] seconds.`);
      session.isRecording = true;
      return '';
    },
    stopRecordingScreen(session) {
      const video = session.isRecording ? readFileSync(CLIP, 'base64') : '';
      session.isRecording = false;
      return video;
    },
  };
}
