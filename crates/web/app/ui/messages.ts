import { defineMessages } from '../i18n';

export const text = defineMessages(
  {
    close: 'Close',
    cannotOpen: 'This cannot be opened',
    nothingLost: 'Your saved games are as they were.',
    goHome: 'To the first page',
  },
  {
    close: 'Закрыть',
    cannotOpen: 'Не удаётся открыть',
    nothingLost: 'Ваши сохранённые партии на месте.',
    goHome: 'На главную',
  },
);
