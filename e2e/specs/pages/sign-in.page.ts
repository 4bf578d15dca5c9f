// A page object as a WebdriverIO suite has it. It knows nothing of Playwright or of the agent.
import { $, driver } from '@wdio/globals';

function byPlatform(selectors: { android: string; ios: string; web: string }) {
  return $(driver.isAndroid ? selectors.android : driver.isIOS ? selectors.ios : selectors.web);
}

class SignInPage {
  get email() {
    return byPlatform({ android: 'id=email', ios: '~email', web: 'input[name=email]' });
  }

  get password() {
    return byPlatform({ android: 'id=password', ios: '~password', web: 'input[name=password]' });
  }

  get submit() {
    return byPlatform({ android: 'id=sign_in', ios: '~sign-in', web: '[data-testid=sign-in]' });
  }

  get shopTab() {
    return byPlatform({ android: 'id=tab_shop', ios: '~tab-shop', web: '[data-testid=tab-shop]' });
  }

  async signIn(email: string, password: string) {
    // On a phone, the shop starts by asking to send notifications.
    if (driver.isAndroid || driver.isIOS) await driver.dismissAlert().catch(() => {});
    await this.email.setValue(email);
    await this.password.setValue(password);
    await this.submit.click();
    await this.shopTab.waitForDisplayed({ timeout: 15_000 });
  }
}

export default new SignInPage();
