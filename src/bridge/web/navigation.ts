import { DeviceError } from '../../core/errors.js';
import type { AppReset } from '../../core/settings.js';
import { CommandError, isCommandError, SilenceError } from '../appium/endpoint.js';
import { type Launch, VARIANT } from '../system/system.js';
import { appIsSilent, linkUrl, shown } from './addresses.js';
import { LOAD_TIMEOUT } from './capabilities.js';
import type { Chrome } from './chrome.js';
import { dismissDialogs, unlessDialog } from './dialog.js';
import type { Emulator } from './emulation.js';
import { installReader } from './reader.js';
import { Tabs } from './tabs.js';

interface History {
  currentIndex: number;
  entries: { id: number; url: string }[];
}

/** Which page is in front, and what the app remembers. */
export class Navigation {
  readonly tabs: Tabs;
  readonly #chrome: Chrome;
  readonly #emulator: Emulator;
  readonly #app: URL;
  /** Where the app's URL led, which is another origin after a redirect. */
  #landing: string;
  #atHome = false;
  #launch: Launch = {};
  /** What new documents of the app's tab are told. */
  #variant: string | undefined;

  constructor(chrome: Chrome, emulator: Emulator, app: URL) {
    this.#chrome = chrome;
    this.#emulator = emulator;
    this.#app = app;
    this.#landing = app.origin;
    this.tabs = new Tabs(chrome.session, async () => {
      await installReader(chrome);
      await emulator.applyToTab();
    });
  }

  get appId(): string {
    return this.#app.origin;
  }

  /** The app that a page of this origin belongs to. */
  ownerOf(origin: string | undefined): string | undefined {
    if (origin === this.#landing) return this.appId;
    return origin === 'null' ? 'a blank page' : origin;
  }

  async back(): Promise<void> {
    if (this.#atHome) return;
    const history = await this.#chrome.send<History>('Page.getNavigationHistory');
    const previous = history?.entries[history.currentIndex - 1];
    // What comes before the app is the browser's start page or a blank one.
    if (previous?.url.startsWith('http'))
      await this.#chrome.send('Page.navigateToHistoryEntry', { entryId: previous.id });
    else if (this.tabs.count > 1) await this.tabs.closeFront();
  }

  /** A blank tab covers the app, which lives on hidden as it would on a phone. */
  async home(): Promise<void> {
    if (this.#atHome) return;
    await this.tabs.openBlank();
    this.#atHome = true;
    // Without this a phone lays even a blank page out for a desktop.
    await this.#chrome.evaluate(`document.head.innerHTML = '<meta name="viewport" content="width=device-width">'`);
  }

  launchWith(launch: Launch): void {
    this.#launch = launch;
  }

  async launch(): Promise<void> {
    await this.#returnToAppTab();
    // A dialog is the app's own, and is left for the next look.
    if (await this.#showsApp().catch(unlessDialog(true))) return;
    // As a phone does, it shows the screen that the app was left at.
    const history = await this.#chrome.send<History>('Page.getNavigationHistory');
    const earlier = history?.entries.slice(0, history.currentIndex) ?? [];
    const left = earlier.findLast(({ url }) => URL.canParse(url) && this.ownerOf(new URL(url).origin) === this.appId);
    if (left) await this.#chrome.send('Page.navigateToHistoryEntry', { entryId: left.id });
    else await this.#loadApp();
  }

  async open(address: string): Promise<void> {
    const url = linkUrl(address, this.#app);
    if (this.#atHome) await this.tabs.closeFront();
    this.#atHome = false;
    const failure = await this.#load(url);
    if (failure) throw new DeviceError(`Cannot open ${shown(url)} (${failure}).`);
  }

  async reset(mode: AppReset): Promise<void> {
    if (mode === 'none') return this.launch();
    await this.#returnToAppTab();
    // The app goes first, so that nothing it saves on its way out survives. A URL with a hash would not load anew either.
    await dismissDialogs(this.#chrome.session, () => this.#chrome.send('Page.navigate', { url: 'about:blank' }));
    await this.#emulator.turnBack();
    // Loading the app does this again, unless a dialog opens with it.
    await this.#chrome.send('Page.resetNavigationHistory');
    if (mode !== 'relaunch') {
      // For Chrome, what is not an origin stands for all of them. This covers cookies and sessionStorage too.
      await this.#chrome.send('Storage.clearDataForOrigin', { origin: '*', storageTypes: 'all' });
      await this.#emulator.resetPermissions();
    }
    if (mode === 'reinstall') await this.#chrome.send('Network.clearBrowserCache');
    await this.#loadApp();
  }

  async #returnToAppTab(): Promise<void> {
    this.#atHome = false;
    await this.tabs.closeOthers();
  }

  async #showsApp(): Promise<boolean> {
    return this.ownerOf(await this.#chrome.evaluate<string>('location.origin')) === this.appId;
  }

  async #loadApp(): Promise<void> {
    await this.#tellVariant();
    const url = new URL(this.#app);
    for (const [name, value] of Object.entries(this.#launch.extras ?? {})) url.searchParams.set(name, String(value));
    const failure = await this.#load(url);
    if (failure) throw appIsSilent(this.#app, failure);
    await this.#noteLanding().catch(unlessDialog(undefined));
  }

  /** Not in the URL, where an app that knows nothing of it might trip over it. A later script overrules an earlier one. */
  async #tellVariant(): Promise<void> {
    const { variant } = this.#launch;
    if (variant === this.#variant) return;
    const source = variant ? `window.${VARIANT} = ${JSON.stringify(variant)}` : `delete window.${VARIANT}`;
    await this.#chrome.send('Page.addScriptToEvaluateOnNewDocument', { source });
    this.#variant = variant;
  }

  async #noteLanding(): Promise<void> {
    await this.#chrome.send('Page.resetNavigationHistory');
    this.#landing = (await this.#chrome.evaluate<string>('location.origin')) ?? this.#landing;
  }

  /** Resolves to why it failed, if it did. */
  async #load({ href }: URL): Promise<string | undefined> {
    try {
      const result = await this.#chrome.send<{ errorText?: string }>('Page.navigate', { url: href }, LOAD_TIMEOUT);
      // A download, or a page that moved on by itself.
      return result?.errorText === 'net::ERR_ABORTED' ? undefined : result?.errorText;
    } catch (error) {
      if (error instanceof SilenceError || isCommandError(error, 'timeout'))
        return `no page in ${LOAD_TIMEOUT / 1000} s`;
      // Chromedriver turns some of the network's errors into its own.
      const network = error instanceof CommandError && /net::\w+/.exec(error.reason)?.[0];
      if (network) return network;
      throw error;
    }
  }
}
