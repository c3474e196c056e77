import type { JSX } from 'preact';

import { useObservable } from '../observable';
import { Button, Choice, Switch } from '../ui';
import { text } from './messages';
import { installer } from './offline';
import { changeSettings, useSettings } from './settings';

export const LANGUAGES = [
  { value: 'en', label: 'English', lang: 'en' },
  { value: 'ru', label: 'Русский', lang: 'ru' },
] as const;

const THEMES = ['system', 'light', 'dark'] as const;

const SQUARE_NAMES = [
  { value: 'numbers', label: '1–32' },
  { value: 'algebraic', label: 'a1–h8' },
] as const;

export function SettingsFields(): JSX.Element {
  const t = text();
  const current = useSettings();
  const install = useObservable(installer);
  return (
    <>
      <Choice
        label={t.language}
        value={current.language}
        options={LANGUAGES}
        onChange={(language) => changeSettings({ language })}
      />
      <Choice
        label={t.theme}
        value={current.theme}
        options={THEMES.map((value) => ({ value, label: t.themes[value] }))}
        onChange={(theme) => changeSettings({ theme })}
      />
      <Choice
        label={t.squareNames}
        value={current.squareNames}
        options={SQUARE_NAMES}
        onChange={(squareNames) => changeSettings({ squareNames })}
      />
      <Switch
        label={t.sound}
        checked={current.sound}
        onChange={(sound) => changeSettings({ sound })}
      />
      {install && (
        <Button icon="download" onClick={install}>
          {t.install}
        </Button>
      )}
    </>
  );
}
