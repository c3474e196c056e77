import { defineMessages } from '../i18n';

export const text = defineMessages(
  {
    first: 'To the start',
    back: 'One move back',
    forward: 'One move forward',
    last: 'To the end',
    flip: 'Flip the board',
    atStart: 'The starting position.',
    jumpOrStop: 'Jump on, or tap the man again to stop here.',
    cancel: 'Cancel',
  },
  {
    first: 'В начало',
    back: 'На ход назад',
    forward: 'На ход вперёд',
    last: 'В конец',
    flip: 'Перевернуть доску',
    atStart: 'Начальная позиция.',
    jumpOrStop: 'Прыгайте дальше или нажмите на шашку ещё раз, чтобы остановиться.',
    cancel: 'Отмена',
  },
);
