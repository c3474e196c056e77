import { defineMessages } from '../i18n';

export const text = defineMessages(
  {
    board: 'Board',
    keys: 'Arrows move about the board, and N goes to the next square that can be chosen. Enter or Space chooses, Backspace goes a hop back, and Escape lets go. P reads out the position.',
    pieces: {
      white: { man: 'white man', king: 'white king' },
      black: { man: 'black man', king: 'black king' },
    },
    armies: { white: 'White', black: 'Black' },
    king: 'king',
    homes: { white: 'White’s home', black: 'Black’s home' },
    empty: 'empty',
    unused: 'light square',
    movable: 'can move',
    mustCapture: 'must capture',
    target: 'possible move',
    canGoTo: (from: string, squares: string) => `From ${from} to: ${squares}.`,
    mayStop: 'Choose this square again to stop here.',
    typeMove: 'Type a move',
    playMove: 'Play the move',
  },
  {
    board: 'Доска',
    keys: 'Стрелки ведут по доске, N — к следующему полю, которое можно выбрать. Enter или пробел — выбрать, Backspace — на прыжок назад, Escape — отпустить шашку. P — прочитать позицию.',
    pieces: {
      white: { man: 'белая шашка', king: 'белая дамка' },
      black: { man: 'чёрная шашка', king: 'чёрная дамка' },
    },
    armies: { white: 'Белые', black: 'Чёрные' },
    king: 'дамка',
    homes: { white: 'дом белых', black: 'дом чёрных' },
    empty: 'пусто',
    unused: 'светлое поле',
    movable: 'может ходить',
    mustCapture: 'обязана бить',
    target: 'сюда можно пойти',
    canGoTo: (from, squares) => `С ${from} можно пойти на ${squares}.`,
    mayStop: 'Чтобы остановиться, выберите это поле ещё раз.',
    typeMove: 'Введите ход',
    playMove: 'Сделать ход',
  },
);
