import { useEffect } from 'preact/hooks';
import { api } from '../data/api.js';
import { useScene } from '../data/scene.js';
import { currentGoal, phonesAtWork } from '../data/tasks.js';
import { PhonePanel } from './panel.js';

/** The chosen phone, and beside it any others that its goal is using. */
export function Stage() {
  const { overview, phone, tasks = [] } = useScene();
  // Only on being chosen, or a phone could never be released. A failure shows as the phone's status.
  useEffect(() => {
    if (phone.status === 'off') api.connect(phone.name).catch(() => {});
  }, [phone.name]);
  const goal = currentGoal(tasks);
  const names = goal ? phonesAtWork(goal) : [];
  const phones = [phone, ...overview.phones.filter(({ name }) => name !== phone.name && names.includes(name))];
  return (
    <div class={phones.length > 1 ? 'stage several' : 'stage'} style={{ '--phones': phones.length }}>
      {phones.map((each) => (
        <PhonePanel key={each.name} phone={each} />
      ))}
    </div>
  );
}
