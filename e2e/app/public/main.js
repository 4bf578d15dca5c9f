/// <reference types="@ionic/core" />
import { signInPage } from './pages/sign-in.js';
import { tabsPage } from './pages/tabs.js';
import { account, currentUser, subscribe } from './shop/state.js';
import { find } from './ui/dom.js';
import { applyLanguage } from './ui/language.js';

const nav = find(document, 'ion-nav');
let shownUser = currentUser();

function firstPage() {
  return shownUser ? tabsPage(shownUser) : signInPage();
}

function applyTheme() {
  document.documentElement.classList.toggle('ion-palette-dark', account().settings.darkMode);
}

function followSession() {
  if (currentUser()?.email === shownUser?.email) return;
  shownUser = currentUser();
  void nav.setRoot(firstPage(), null, { animated: true, direction: shownUser ? 'forward' : 'back' });
}

subscribe(applyTheme);
subscribe(followSession);
applyLanguage();
applyTheme();
nav.root = firstPage();
