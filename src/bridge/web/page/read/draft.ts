import type { Rect } from '../../../../core/geometry.js';
import { CONTROL_ROLES, type Role, type ScreenNode } from '../../../../screen/screen.js';

/** A node before it is known whether it is in view, so that names and structure do not depend on scrolling. */
export interface Draft extends Omit<ScreenNode, 'point' | 'children'> {
  /** What a finger must meet to reach it. */
  element: Element;
  /** The real control, where `element` only stands for it. */
  control?: Element;
  /** The parts of the bounds that it fills, where that is not all of them. */
  parts?: Rect[];
  /** The part of the screen in which it can show. */
  clip: Rect;
  /** The elements whose text is its name. */
  labels?: Element[];
  /** A button by nothing more than a handler or a cursor. */
  guessed?: boolean;
  /** How many rows a list has, in view or not. */
  length?: number;
  children: Draft[];
}

export function isControlRole(role: Role | undefined): boolean {
  return CONTROL_ROLES.some((control) => control === role);
}

/** The drafts and all within them, in reading order. */
export function everyDraft(drafts: Draft[]): Draft[] {
  return drafts.flatMap((draft) => [draft, ...everyDraft(draft.children)]);
}

/** Puts the children of each draft with one of these roles in its place. */
export function unwrap(drafts: Draft[], ...roles: Role[]): Draft[] {
  return drafts.flatMap((draft) => (roles.includes(draft.role) ? unwrap(draft.children, ...roles) : [draft]));
}

export function isWords({ role }: Draft): boolean {
  return role === 'text' || role === 'heading';
}
