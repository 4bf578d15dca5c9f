// An app that lists what was tapped, and a model that taps whatever a goal names, however the goal has grown.
import { blocked, done, next, tap, type, yes, type Script, type Shown } from '../doubles/script.js';

const NAMES = ['One', 'Two', 'Three', 'Pay', 'Delete'];

/** Each button is 60 high, and the first starts at 100. */
export const DESK = `<style>h1, p { margin: 0; height: 44px } p { background: #fff }
button, input { display: block; box-sizing: border-box; width: 200px; height: 60px }</style>
<h1>Desk</h1><p>Log:</p><script>const log = (text) => (document.querySelector('p').textContent += ' ' + text);</script>
${NAMES.map((name) => `<button onclick="log('${name}')">${name}</button>`).join('')}
<input aria-label="Account"><button onclick="log(document.querySelector('input').value)">Enter</button><button>Jam</button>`;

export const placeOf = (name: string) => ({ x: 100, y: 130 + 60 * [...NAMES, 'Account', 'Enter'].indexOf(name) });

const unclear = (thought: string, signIn: number[] | null = null) => ({
  ...blocked(thought),
  status: 'unclear',
  signIn,
});

function decide(screen: Shown) {
  const [goal] = screen.request.text.split('\n');
  const log = screen.find('text "Log').text;
  const isDone = (name: string) => screen.steps.some((step) => step.includes(`Tap button "${name}"`));
  if (goal.includes('Jam') && !screen.request.text.includes('tried twice'))
    return next(tap(screen.ref('button "Jam"')));
  const due = goal.match(new RegExp(`\\b(${NAMES.join('|')})\\b`, 'g'))?.find((name) => !isDone(name));
  if (due) return next(tap(screen.ref(`button "${due}"`)));
  if (goal.includes('my favourite') && log === 'Log:') return unclear('Which is your favourite?');
  if (goal.includes('Fly') && log === 'Log:') return blocked('Nothing here flies.');
  if (!/Sign in|Enter/.test(goal) || isDone('Enter')) return done();
  const [, account] = /(\{\{\w+\}\})/.exec(goal) ?? [];
  const field = screen.ref('field "Account"');
  return account ? done(type(field, account), tap(screen.ref('button "Enter"'))) : unclear('Sign in, please.', [field]);
}

export class DeskModel {
  readonly scripts: Record<string, Script>;
  #hold: { kind: string; reached(): void; released: Promise<void> } | undefined;

  constructor() {
    const script: Script = {
      decision: (screen) => this.#answer(screen, decide),
      verdict: (screen) => this.#answer(screen, () => yes(screen.cite('text "Log'))),
    };
    this.scripts = new Proxy({}, { get: () => script });
  }

  /** Keeps the model thinking over its next request of this kind, until `release`. */
  hold(kind: 'decision' | 'verdict'): { thinking: Promise<void>; release(): void } {
    let [reached, release] = [() => {}, () => {}];
    const thinking = new Promise<void>((resolve) => (reached = resolve));
    this.#hold = { kind, reached, released: new Promise((resolve) => (release = resolve)) };
    return { thinking, release };
  }

  async #answer(screen: Shown, answer: (screen: Shown) => unknown): Promise<unknown> {
    const hold = this.#hold;
    if (hold?.kind === screen.request.kind) {
      this.#hold = undefined;
      hold.reached();
      await hold.released;
    }
    return answer(screen);
  }
}
