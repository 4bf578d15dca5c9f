import { boneOf, replaceEchoes, type NamedEcho } from '../core/echo.js';
import type { Rect } from '../core/geometry.js';
import type { Secret } from '../core/secret.js';
import { Secrets, type Concealment } from '../core/secrets.js';
import { allAround, blankFor, everything } from './blanks.js';
import { isBox } from './keypad.js';
import { PadMask, type PadCover } from './pad-mask.js';
import { holdsData, privateTexts } from './private-texts.js';
import { areInLine, findScattered, type Piece } from './scattered.js';
import { flatten, type Screen, type ScreenNode, type ScreenSource } from './screen.js';

const KEYS = ['name', 'value', 'hint', 'id'] as const;

export interface Masked {
  source: ScreenSource;
  /** The places where a picture would show a secret or a private value. */
  blanks: Rect[];
}

function identityOf({ id, name, hint }: ScreenNode): string {
  return JSON.stringify([id, name || hint]);
}

function isSubsequence(part: string, whole: string): boolean {
  let at = 0;
  return part.split('').every((unit) => (at = whole.indexOf(unit, at) + 1) > 0);
}

/** Takes the secrets and the private values out of one test's screens. */
export class ScreenMask {
  readonly secrets: Secrets;
  readonly #pad: PadMask;
  /** What the app said while it knew nothing of its user, and so says to anyone. */
  readonly #public = new Set<string>();
  /** The secret that a field was last given, by the field's identity. */
  readonly #filled = new Map<string, Secret>();
  #isAnonymous: boolean;
  #wasSecretTypedLast = false;
  #wasFieldUnknown = false;
  #hasShown = false;
  /** The blanks of the last screen that nothing lay over. */
  #beneath: Rect[] = [];
  readonly #startsClear: boolean;

  constructor({ startsClear = false, rules }: Concealment = {}, secrets = new Secrets({ startsClear, rules })) {
    this.secrets = secrets;
    this.#startsClear = startsClear;
    this.#pad = new PadMask(startsClear);
    this.#isAnonymous = startsClear;
  }

  /** A mask for another phone of the same test, which has the same secrets but screens of its own. */
  sibling(): ScreenMask {
    return new ScreenMask({ startsClear: this.#startsClear }, this.secrets);
  }

  /** Whether the screen may have shown a secret at any moment, also between two looks. */
  get mayHaveShown(): boolean {
    return this.#mayLieUnread || this.secrets.mayBeInApp;
  }

  /** Whether something may have to be blanked that the last look did not have. */
  get mayShowSuddenly(): boolean {
    return this.secrets.areInApp || this.secrets.privacy.isOn;
  }

  /** An app has its private values from the start, so one can lie under a dialog without ever having been seen. */
  get #mayLieUnread(): boolean {
    return this.#hasShown || this.secrets.privacy.isOn;
  }

  /** From now on the app may know its user; or, once its data is cleared, no longer does. */
  setAnonymous(isAnonymous: boolean): void {
    this.#isAnonymous = isAnonymous;
  }

  /** Called before any text is typed, with the secrets in it. */
  noteTyping(field: ScreenNode, secrets: Secret[], { elements }: Screen): void {
    this.#isAnonymous = false;
    this.#wasSecretTypedLast = secrets.length > 0;
    this.#filled.delete(identityOf(field));
    const isNextBox = (other: ScreenNode) => isBox(other) && areInLine(other.bounds, field.bounds);
    for (const secret of secrets) {
      this.secrets.noteTyped(secret);
      for (const box of [field, ...elements.filter(isNextBox)]) this.#filled.set(identityOf(box), secret);
    }
  }

  /** Called before a code is entered on a keypad, with the secrets in it. */
  noteKeying(secrets: Secret[], isPrivate = false): void {
    const isHidden = isPrivate || secrets.length > 0;
    this.#isAnonymous = false;
    this.#hasShown ||= isHidden;
    this.#pad.noteCode(isHidden);
    for (const secret of secrets) this.secrets.noteTyped(secret);
  }

  /** Called before the spec's own code sends secrets, to a field that only it knows. */
  noteSent(secrets: Secret[]): void {
    this.#wasSecretTypedLast = this.#wasFieldUnknown = true;
    for (const secret of secrets) this.secrets.noteTyped(secret);
  }

  apply(source: ScreenSource): Masked {
    const nodes = flatten(source.nodes);
    const pieces = nodes.flatMap((node) =>
      KEYS.flatMap((key): Piece[] => (node[key] ? [{ node, key, text: node[key], echoes: [] }] : [])),
    );
    for (const piece of pieces) if (this.#isPublic(piece)) this.#public.add(placeOf(piece));
    if (this.secrets.isEmpty) return { source, blanks: [] };

    const pad = this.#pad.cover(nodes);
    const { roots, showing } = this.#rewrite(source.nodes, pieces, pad);
    this.#hasShown ||= [...showing].some(({ secure }) => !secure);
    // A phone shows the last character of a password for a moment, whatever its page source says.
    const isPeeking = (node: ScreenNode) =>
      source.keyboard && node.secure && (this.#wasFieldUnknown || this.#filled.has(identityOf(node)));
    const boxes = nodes
      .filter((node) => showing.has(node) || isPeeking(node) || this.secrets.privacy.coversId(node.id))
      .concat(pad.bounds ? { role: 'group', name: '', bounds: pad.bounds } : [])
      .map((node) => blankFor(node, source.size));
    const blanks = [...boxes, ...this.#unread(source, nodes, boxes)];
    return { source: { ...source, nodes: roots }, blanks };
  }

  /** The nodes with their texts masked, and those of them that show what was masked. */
  #rewrite(roots: ScreenNode[], pieces: Piece[], pad: PadCover): { roots: ScreenNode[]; showing: Set<ScreenNode> } {
    const byId = privateTexts(roots, this.secrets.privacy);
    const besideKeys = pieces.filter(({ node }) => !pad.keys.has(node));
    for (const piece of besideKeys) piece.echoes = this.#echoesIn(piece, holdsData(piece) ? byId.get(piece.node) : []);
    findScattered(besideKeys, this.secrets);
    const { changes } = pad;
    const showing = new Set(pad.readouts);
    for (const piece of besideKeys) {
      const { node, key, text } = piece;
      const masked = this.#textOf(piece);
      if (masked === text) continue;
      // Masked, the id "password" would say what the secret is.
      changes.set(node, { ...changes.get(node), [key]: key === 'id' ? undefined : masked });
      if (key !== 'id') showing.add(node);
    }
    const rebuild = (node: ScreenNode): ScreenNode => ({
      ...node,
      ...changes.get(node),
      options: node.options?.map((option) => replaceEchoes(option, this.#allEchoesIn(option, byId.get(node)))),
      children: node.children?.map(rebuild),
    });
    return { roots: roots.map(rebuild), showing };
  }

  #isPublic({ node, key }: Piece): boolean {
    return key !== 'value' && (this.#isAnonymous || (node.secure === true && !this.secrets.areInApp));
  }

  #allEchoesIn(text: string, privateById?: string[]): NamedEcho[] {
    return this.secrets.echoesIn(text, this.secrets.privacy.echoesOnScreen(text, privateById));
  }

  /** An ordinary word that was public is no echo. Standing alone it could be either, unless it labels a field. */
  #echoesIn(piece: Piece, privateById: string[] | undefined): NamedEcho[] {
    const { node, key, text } = piece;
    const echoes = this.#allEchoesIn(text, privateById);
    if (!echoes.some(({ isOrdinary }) => isOrdinary) || !this.#public.has(placeOf(piece))) return echoes;
    const isAlone = echoes.some(({ from, to }) => boneOf(text.slice(from, to)) === boneOf(text));
    if (isAlone && node.role !== 'field' && key !== 'id') return echoes;
    this.secrets.excuse(isAlone ? JSON.stringify(text) : text);
    return echoes.filter(({ isOrdinary }) => !isOrdinary);
  }

  #textOf({ node, key, text, echoes }: Piece): string {
    const secret = key === 'value' ? this.#filled.get(identityOf(node)) : undefined;
    if (echoes.length || !secret) return replaceEchoes(text, echoes);
    if (node.secure) return text.replace(/[^•]/gu, '•');
    // The field has dropped some of the characters, or the typing broke off.
    const isRemnant = boneOf(text) !== '' && isSubsequence(boneOf(text), boneOf(secret.reveal()));
    return isRemnant ? `${this.secrets.mask(secret.reveal())}(part)` : text;
  }

  /** What a picture shows and no node tells: the keyboard's suggestions, and what a dialog or a spinner only dims. */
  #unread({ keyboard, size, cut }: ScreenSource, nodes: ScreenNode[], boxes: Rect[]): Rect[] {
    const dialog = nodes.find(({ role }) => role === 'dialog');
    const isLoading = nodes.some(({ role }) => role === 'spinner');
    if (!dialog && !isLoading) this.#beneath = boxes;
    const around = dialog && this.#mayLieUnread ? allAround(dialog.bounds, size) : [];
    return [
      ...(keyboard && this.#wasSecretTypedLast ? [keyboard] : []),
      ...around,
      ...((dialog || isLoading) && around.length === 0 ? this.#beneath : []),
      ...(cut && this.#mayLieUnread ? [everything(size)] : []),
    ];
  }
}

function placeOf({ node, key, text }: Piece): string {
  return `${node.role} ${key} ${text}`;
}
