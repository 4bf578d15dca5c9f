/** A file that is not on disk, in the form that Playwright's `setInputFiles` takes. */
export interface FilePayload {
  /** With no folder. */
  name: string;
  buffer: Buffer;
  /** What the app is told. Defaults to the type of the content. */
  mimeType?: string;
}

/** A file on its way to the app's file picker. */
export interface Upload extends Required<FilePayload> {
  kind: 'picture' | 'text';
}
