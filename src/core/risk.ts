export const RISKS = ['pay', 'delete', 'send', 'account'] as const;

/** What an action does that cannot be taken back. `account` is a change to one. */
export type Risk = (typeof RISKS)[number];

/** A risky action that waits for the `decide` of the option `approvals`. */
export interface ApprovalRequest {
  /** What the action does that cannot be taken back. */
  risk: Risk;
  /** The step's title, such as `Tap button "Pay now"`. */
  action: string;
  /** The sentence of the goal that wants to act, with its vars filled in. */
  goal: string;
  /** The package, bundle id or origin that a yes will cover for the rest of the test. */
  app: string;
  /** The model's reason for the action, where there is one. */
  thought: string | undefined;
  /** Aborts when the ask expires or the test ends. */
  signal: AbortSignal;
}

export interface Decider {
  /** Only `true` lets the action go ahead. */
  decide(request: ApprovalRequest): boolean | Promise<boolean>;
  /** Milliseconds until an unanswered ask expires. Defaults to 5 minutes. */
  timeout?: number;
}

/** Whether risky actions go ahead: always, never, or as a function decides for each. */
export type Approvals = 'allow' | 'deny' | Decider;

const LABELS: Record<Risk, RegExp> = {
  pay: /^(pay|buy|purchase|donate|place (your |the )?order|(confirm|complete) (payment|purchase|order))\b/i,
  delete: /^(delete|erase)\b/i,
  send: /^(send|transfer|publish)\b/i,
  account: /^((close|deactivate) (my |your )?account|(change|update|reset) (password|e-?mail))\b/i,
};

/** For a model that leaves a mark out, and for flows from before there were marks. It knows only English. */
export function riskOfLabel(label: string): Risk | undefined {
  return RISKS.find((risk) => LABELS[risk].test(label.trim()));
}
