const MB = 1024 * 1024;

/** For one goal. */
export const FILE_LIMITS = { files: 5, bytes: 10 * MB, pictureBytes: 5 * MB };

export function megabytes(bytes: number): string {
  return `${Math.ceil((bytes / MB) * 10) / 10} MB`;
}

/** A file that is not on disk, in the form that Playwright's `setInputFiles` takes. */
export interface FilePayload {
  /** With no folder. */
  name: string;
  /** The file's content. */
  buffer: Buffer;
  /** What the app is told. Defaults to the type of the content. */
  mimeType?: string;
}

/** A file on its way to the app's file picker. */
export interface Upload extends Required<FilePayload> {
  kind: 'picture' | 'text';
}
