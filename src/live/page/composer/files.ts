import { FILE_LIMITS, megabytes } from '../../../core/files.js';
import { quote } from '../../../core/text.js';

const { files: most, bytes, pictureBytes } = FILE_LIMITS;

export const FILE_RULE = `Up to ${most} pictures or text files: ${megabytes(bytes)} in all, and ${megabytes(pictureBytes)} a picture.`;

/** Why these cannot be sent. Their kind is told by their content, which is left to the server. */
export function faultOf(files: File[]): string | undefined {
  if (files.length > most) return `A goal may have ${most} files. Remove ${files.length - most}.`;
  const large = files.find(({ type, size }) => type.startsWith('image/') && size > pictureBytes);
  if (large)
    return `${quote(large.name)} has ${megabytes(large.size)}, and a picture may have ${megabytes(pictureBytes)}.`;
  const total = files.reduce((sum, { size }) => sum + size, 0);
  return total > bytes ? `The files come to ${megabytes(total)}, and a goal may have ${megabytes(bytes)}.` : undefined;
}

/** Each needs a name of its own, and every pasted picture is called image.png. */
export function joined(files: File[], added: Iterable<File>): File[] {
  const all = [...files];
  for (const file of added) {
    let { name } = file;
    for (let copy = 2; all.some((other) => other.name === name); copy++) {
      name = file.name.replace(/(\.[^.]*)?$/, `-${copy}$1`);
    }
    all.push(new File([file], name, { type: file.type }));
  }
  return all;
}

export function encode(file: File): Promise<{ name: string; base64: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: (reader.result as string).replace(/^.*,/, '') });
    reader.onerror = () => reject(new Error(`${quote(file.name)} could not be read. Attach it again.`));
    reader.readAsDataURL(file);
  });
}
