import type { Recorder } from '../video.js';

/** As for Playwright's own videos. */
const DEFAULT_SIZE = { width: 800, height: 800 };
const FPS = { usual: 10, most: 60 };

/** The driver's default is Motion JPEG, which no browser plays. H.264 has no odd sides, and many iPhones have one. */
export const iosRecorder: Recorder = {
  timeLimit: 4200,
  options: ({ size: { width, height } = DEFAULT_SIZE, fps = FPS.usual }) => ({
    videoType: 'libx264',
    pixelFormat: 'yuv420p',
    videoFilters: `scale=${width}:${height}:force_original_aspect_ratio=decrease:force_divisible_by=2`,
    videoFps: Math.min(fps, FPS.most),
  }),
};
