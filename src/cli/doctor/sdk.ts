// What the native drivers need of the machine that their server runs on.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { NO_BUILD_TOOLS, NO_JAVA, NO_SDK } from '../../bridge/android/dialect.js';
import { NO_XCODE } from '../../bridge/ios/dialect.js';
import { failure, ok, type Finding, type Findings } from './finding.js';
import { versionOf } from './program.js';

export async function* checkAndroidSdk(): Findings {
  const { ANDROID_HOME, ANDROID_SDK_ROOT, JAVA_HOME } = process.env;
  const sdk = ANDROID_HOME || ANDROID_SDK_ROOT;
  if (!sdk || !existsSync(sdk)) yield failure('Android SDK', sdk ? `There is no folder ${sdk}.\n${NO_SDK}` : NO_SDK);
  else if (!existsSync(path.join(sdk, 'build-tools'))) yield failure('Android SDK', NO_BUILD_TOOLS);
  else yield ok('Android SDK', sdk);

  const java = await versionOf(JAVA_HOME ? path.join(JAVA_HOME, 'bin', 'java') : 'java', '-version');
  yield java ? ok('Java', java) : failure('Java', NO_JAVA);
}

export async function checkXcode(): Promise<Finding> {
  const version = await versionOf('xcodebuild', '-version');
  return version ? ok('Xcode', version) : failure('Xcode', NO_XCODE);
}
