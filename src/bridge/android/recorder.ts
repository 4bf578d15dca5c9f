import type { Recorder } from '../video.js';

/** Bits a second. The video comes as one base64 string, and at this rate the longest still fits in one. */
const BIT_RATE = 1_500_000;
/** The seconds that Android's own `screenrecord` is run for at a time. */
const PIECE = 180;

/** H.264 has no odd sides. */
const even = (length: number) => 2 * Math.ceil(length / 2);

export const androidRecorder: Recorder = {
  timeLimit: 1800,
  options: ({ size }) => ({ bitRate: BIT_RATE, videoSize: size && `${even(size.width)}x${even(size.height)}` }),
  caveat: (seconds) =>
    seconds > PIECE
      ? 'Android records 3 minutes at a time. Unless ffmpeg is installed where Appium runs, this is only the last piece.'
      : undefined,
};
