import { Declined, wouldDo } from '../../agent/approvals.js';
import type { ApprovalRequest, Approvals } from '../../core/risk.js';
import type { Cards } from './cards.js';

const MINUTES = 5;

/** Where an approval is asked for. */
interface Desk {
  cards: Cards;
  phone: string;
}

async function askPerson({ cards, phone }: Desk, { risk, action, app, signal }: ApprovalRequest): Promise<true> {
  const expires = new Date(Date.now() + MINUTES * 60_000).toISOString();
  const answer = await cards.ask(
    { kind: 'approval', phone, text: `${wouldDo(action, risk)}.`, risk, app, expires },
    signal,
  );
  if (!answer) throw new Declined(`nobody approved it within ${MINUTES} minutes`);
  if ('approved' in answer && answer.approved) return true;
  throw new Declined('you declined it');
}

/** A person is there, so even `'allow'` asks. A yes joins `approved`, and covers its app for the rest of the chat. */
export function approvalsOf(option: Approvals, desk: Desk, approved: Set<string>): Approvals {
  if (option === 'deny') return option;
  return {
    // A card expires by itself.
    timeout: option === 'allow' ? 0 : option.timeout,
    async decide(request) {
      if (approved.has(request.app)) return true;
      const answer: unknown = await (option === 'allow' ? askPerson(desk, request) : option.decide(request));
      if (answer === true && !request.signal.aborted) approved.add(request.app);
      return answer as boolean;
    },
  };
}
