// Tells which screen a route starts on, and which one a step has led to.
import { shareOfLandmarks } from '../../flows/start.js';
import { isNegative, type Check, type Presence } from '../../screen/check.js';
import { isControl } from '../../screen/screen.js';
import type { View } from './graph.js';
import { areAlike, best, isSame } from './names.js';

/** A screen while its flows are being read. */
export interface Site extends View {
  /** The landmarks of the routes that start on it, but for the title. */
  marks: Presence[];
  starts: number;
}

const isTitle = (check: Presence) => ['heading', 'dialog'].includes(check.role) && !check.in;
const isAmong = (marks: Presence[], check: Presence) => marks.some((mark) => isSame(mark, check));
const hasTitle = ({ title }: Site, { name }: Presence) => title !== undefined && areAlike(title, name);

export function present(checks: Check[]): Presence[] {
  return checks.filter((check): check is Presence => !isNegative(check));
}

function addSite(sites: Site[], title: string | undefined): Site {
  const site = { name: '', title, controls: [], marks: [], starts: 0 };
  sites.push(site);
  return site;
}

/** One title can head two screens, such as an app's name on its sign-in form and on its home. They share nothing else. */
export function siteOfStart(sites: Site[], from: Presence[]): Site {
  const title = from.slice(0, 1).find(isTitle);
  const marks = from.filter((mark) => mark !== title);
  const likeness = (site: Site) => {
    const share = shareOfLandmarks(marks, (mark) => isAmong(site.marks, mark)) || 0;
    if (!title) return site.title === undefined && share > 0.5 ? share : 0;
    if (!hasTitle(site, title)) return 0;
    return marks.length && site.marks.length ? share : Number.EPSILON;
  };
  const site = best(sites, likeness) ?? addSite(sites, title?.name);
  site.marks.push(...marks.filter((mark) => !isAmong(site.marks, mark)));
  site.starts++;
  return site;
}

export interface Signs {
  /** What the step made appear. */
  effect: Presence[];
  /** What was there afterwards: the next step's target, or the route's proof. */
  later: Presence[];
}

export function siteAfter(sites: Site[], here: Site, { effect, later }: Signs): Site {
  const signs = [...effect, ...later];
  const support = (site: Site) => signs.filter((sign) => isAmong(site.marks, sign)).length;
  const nearestFirst = [here, ...sites];
  const titled = (title: Presence) => best(nearestFirst, (site) => (hasTitle(site, title) ? 1 + support(site) : 0));

  const titles = effect.filter((check) => isTitle(check) && !isAmong(here.marks, check));
  if (titles[0]) return titles.map(titled).find(Boolean) ?? addSite(sites, titles[0].name);

  // A proof may cite any heading, such as a row's, so only one that a route starts under counts.
  const proved = later.filter(isTitle).map(titled);
  const known = proved.filter((site) => site?.starts);
  if (known[0]) return known.includes(here) ? here : known[0];

  // A control that only one other screen is known to have. A control with a state was set, and has not just come.
  const isNew = (check: Presence) => (check.value ?? check.checked ?? check.disabled ?? check.invalid) === undefined;
  const fresh = effect.filter((check) => isControl(check) && isNew(check) && !isAmong(here.marks, check));
  const [only, ...others] = sites.filter((site) => fresh.some((check) => isAmong(site.marks, check)));
  return only && !others.length && support(only) > support(here) ? only : here;
}
