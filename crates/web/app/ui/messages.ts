import { defineMessages } from '../i18n';

export const text = defineMessages(
  {
    close: 'Close',
    copy: (what: string) => `Copy: ${what}`,
    copied: 'Copied.',
    copyYourself: 'The browser does not allow copying. The text is selected: copy it yourself.',
    cannotOpen: 'This cannot be opened',
    nothingLost: 'Your saved games are as they were.',
    goHome: 'To the first page',
  },
  {
    close: 'Закрыть',
    copy: (what) => `Копировать: ${what}`,
    copied: 'Скопировано.',
    copyYourself: 'Браузер не разрешает копировать. Текст выделен: скопируйте его сами.',
    cannotOpen: 'Не удаётся открыть',
    nothingLost: 'Ваши сохранённые партии на месте.',
    goHome: 'На главную',
  },
);
