// What a phone writes to its logs, in each system's format.

const two = (number) => String(number).padStart(2, '0');

function logcat(app, level, text) {
  const now = new Date();
  const time = `${two(now.getMonth() + 1)}-${two(now.getDate())} ${now.toISOString().slice(11, 23)}`;
  return ['logcat', `${time} ${app.pid} ${app.pid} ${level} ${text}`];
}

function syslog(app, text) {
  return ['syslog', `${new Date().toISOString().replace('T', ' ').slice(0, 23)} Df ${app.name}[${app.pid}] ${text}`];
}

/** Each gives [type of log, message] pairs. */
const ENTRIES = {
  android: {
    message: (app, text) => [logcat(app, 'I', `${app.name}: ${text}`)],
    freeze: (app) => [logcat(app, 'E', `ActivityManager: ANR in ${app.id} (${app.id}/.MainActivity)`)],
    crash: (app) =>
      [
        'FATAL EXCEPTION: main',
        `Process: ${app.id}, PID: ${app.pid}`,
        'java.lang.IllegalStateException: The app was told to crash',
        `\tat ${app.id}.MainActivity.onClick(MainActivity.kt:42)`,
      ].map((line) => logcat(app, 'E', `AndroidRuntime: ${line}`)),
  },
  ios: {
    message: (app, text) => [syslog(app, text)],
    crash: (app) => [
      syslog(app, "*** Terminating app due to uncaught exception 'NSInternalInconsistencyException'"),
      [
        'crashlog',
        `${JSON.stringify({ app_name: app.name, bundleID: app.id, bug_type: '309' })}\n` +
          JSON.stringify({ pid: app.pid, exception: { type: 'EXC_CRASH', signal: 'SIGABRT' } }, null, 2),
      ],
    ],
  },
};

export class Log {
  entries = [];
  #formats;

  constructor(platform) {
    this.#formats = ENTRIES[platform];
  }

  write(event, app, text) {
    for (const [type, message] of this.#formats[event](app, text))
      this.entries.push({ type, timestamp: Date.now(), level: 'ALL', message });
  }
}
