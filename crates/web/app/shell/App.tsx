import type { JSX } from 'preact';
import { useErrorBoundary, useLayoutEffect, useRef } from 'preact/hooks';

import { useObservable } from '../observable';
import { storageTrouble } from '../storage';
import { Button, Icon, Notices, Problem } from '../ui';
import { Header } from './Header';
import { saveAllAsPdn } from './backup';
import { BadLink } from './links';
import { text } from './messages';
import { updateReady } from './offline';
import { keepScroll } from './place';
import { type ScreenProps, route } from './router';
import { SCREENS, type Screen } from './screens';
import { useSettings } from './settings';

export function App(): JSX.Element {
  useSettings();
  const t = text();
  const { path, params, isCut, visit } = useObservable(route);
  const main = useRef<HTMLElement>(null);
  const screen = SCREENS.find((it) => it.path === path);

  useLayoutEffect(() => {
    document.title = screen && path !== '' ? `${t[screen.title]} · ${t.appName}` : t.appName;
  });
  useLayoutEffect(() => {
    if (visit > 0) main.current?.focus({ preventScroll: true });
    return keepScroll();
  }, [visit]);

  return (
    <>
      <button type="button" class="skip button primary" onClick={() => main.current?.focus()}>
        {t.skip}
      </button>
      <Header path={path} />
      <Banners />
      <main ref={main} tabIndex={-1}>
        {isCut ? (
          <Problem error={new BadLink(t.linkDamaged)} />
        ) : (
          <Guarded key={visit} screen={screen} params={params} />
        )}
      </main>
      <Notices />
    </>
  );
}

/** A screen, or why it cannot be shown. */
function Guarded({ screen, params }: ScreenProps & { screen: Screen | undefined }): JSX.Element {
  const [error] = useErrorBoundary() as [unknown, unknown];
  if (error) return <Problem error={error} />;
  if (!screen) return <Problem error={new BadLink(text().noSuchScreen)} />;
  return <screen.component params={params} />;
}

function Banners(): JSX.Element {
  const t = text();
  const trouble = useObservable(storageTrouble);
  const isUpdated = useObservable(updateReady);
  return (
    <>
      {trouble && (
        <div class="banner" role="alert">
          <Icon name="warning" />
          <p>{t.storage[trouble]}</p>
          <Button onClick={saveAllAsPdn}>{t.saveGames}</Button>
        </div>
      )}
      {isUpdated && !trouble && (
        <div class="banner" role="status">
          <p>{t.updated}</p>
          <Button onClick={() => location.reload()}>{t.reload}</Button>
        </div>
      )}
    </>
  );
}
