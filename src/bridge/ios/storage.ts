import type { Upload } from '../../core/files.js';
import type { Remote } from '../native/remote.js';
import { Storage, type Shelf } from '../native/storage.js';
import type { IosApps } from './apps.js';

const ADVICE = "On an iPhone, the app's Info.plist needs UIFileSharingEnabled and LSSupportsOpeningDocumentsInPlace.";

/** The Files picker shows the app's own documents. Only a simulator's Photos take a picture, which a bare name asks for. */
export function iosStorage(remote: Remote, apps: IosApps): Storage {
  const shelvesFor = async ({ name, kind }: Upload): Promise<Shelf[]> => {
    if (!(await apps.onSimulator())) return [{ remotePath: `@${apps.id}:documents/mobile-agent/${name}` }];
    const documents = { remotePath: `@${apps.id}:data/Documents/mobile-agent/${name}` };
    return kind === 'picture' ? [documents, { remotePath: name.replace(/^@/, '_'), isLasting: true }] : [documents];
  };
  return new Storage(remote, shelvesFor, ADVICE);
}
