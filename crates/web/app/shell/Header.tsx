import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { PieceIcon } from '../board';
import { Dialog, Icon, IconButton } from '../ui';
import { LANGUAGES, SettingsFields } from './SettingsFields';
import { text } from './messages';
import { hrefOf } from './router';
import { SCREENS } from './screens';
import { changeSettings, useSettings } from './settings';

export function Header({ path }: { path: string }): JSX.Element {
  const t = text();
  const { language } = useSettings();
  const [open, setOpen] = useState<'menu' | 'settings' | null>(null);
  const close = (): void => setOpen(null);
  const other = LANGUAGES[language === 'en' ? 1 : 0];
  const links = SCREENS.map(
    ({ icon, ...screen }) =>
      icon && (
        <a
          key={screen.path}
          href={hrefOf(screen.path)}
          aria-current={screen.path === path ? 'page' : undefined}
          onClick={close}
        >
          <Icon name={icon} />
          {t[screen.title]}
        </a>
      ),
  );
  return (
    <header class="header">
      <a class="brand" href={hrefOf('')}>
        <PieceIcon side="white" role="king" />
        {t.appName}
      </a>
      <nav class="header-links wide-only" aria-label={t.screens}>
        {links}
      </nav>
      <button
        type="button"
        class="button quiet"
        lang={other.lang}
        onClick={() => changeSettings({ language: other.value })}
      >
        {other.label}
      </button>
      <span class="wide-only">
        <IconButton icon="settings" label={t.settings} onClick={() => setOpen('settings')} />
      </span>
      <span class="narrow-only">
        <IconButton icon="menu" label={t.menu} onClick={() => setOpen('menu')} />
      </span>
      {open && (
        <Dialog title={t[open]} onClose={close}>
          {open === 'menu' && (
            <nav class="menu-links" aria-label={t.screens}>
              {links}
            </nav>
          )}
          <SettingsFields />
        </Dialog>
      )}
    </header>
  );
}
