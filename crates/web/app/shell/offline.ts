// Installing the page, and hearing of a new version.

import { Observable } from '../observable';
import { notify } from '../ui';
import { text } from './messages';

const UPDATE_CHECK_MS = 60 * 60 * 1000;

/** Asks the browser to install the page; null where it does not offer that. */
export const installer = new Observable<(() => void) | null>(null);

/** Whether a newer build is in the cache than the one that is running. */
export const updateReady = new Observable(false);

addEventListener('beforeinstallprompt', (event) => {
  event.preventDefault();
  installer.set(() => {
    installer.set(null);
    void (event as Event & { prompt(): Promise<unknown> }).prompt();
  });
});

export function workOffline(): void {
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return;
  // Where site data is blocked there is no service worker, and the page works online as ever.
  register().catch(() => undefined);
}

async function register(): Promise<void> {
  const { serviceWorker } = navigator;
  let isCached = serviceWorker.controller !== null;
  serviceWorker.addEventListener('controllerchange', () => {
    if (isCached) updateReady.set(true);
    else notify(text().offlineReady);
    isCached = true;
  });
  await serviceWorker.register('./service-worker.js');
  const registration = await serviceWorker.ready;
  // A browser looks only when the page loads, and an installed one may stay open for weeks.
  const look = (): void => {
    if (!document.hidden) registration.update().catch(() => undefined);
  };
  document.addEventListener('visibilitychange', look);
  setInterval(look, UPDATE_CHECK_MS);
}
