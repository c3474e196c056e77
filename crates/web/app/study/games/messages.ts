import { defineMessages, plural } from '../../i18n';

const english = (count: number): string => count.toLocaleString('en');
const russian = (count: number): string => count.toLocaleString('ru');

export const text = defineMessages(
  {
    title: 'PDN files',
    list: 'Games',
    intro:
      'Open a PDN file of checkers or Ugolki, with one game or many thousands. Search its games, explore its openings, and analyse any of them.',
    chooseFile: 'Choose a PDN file, or drop it here',
    staysHere: 'It is read on this device, and sent nowhere.',
    paste: 'Or paste a game, many games or a FEN',
    pasted: 'Pasted text',
    open: 'Open',
    reading: (name: string) => `Reading ${name}…`,
    cannotRead: (name: string, cause: string) => `${name} cannot be opened. ${cause}`,
    tooLarge: 'The browser seems to have too little memory for it.',
    another: 'Open another file',
    show: 'Show',
    openings: 'Openings',
    search: 'Search by player, event or date',
    number: english,
    games: (count: number) => `${english(count)} ${count === 1 ? 'game' : 'games'}`,
    moves: (count: number) => `${count} ${count === 1 ? 'move' : 'moves'}`,
    leftOut: (count: number) =>
      `${english(count)} ${count === 1 ? 'game has a fault, and was' : 'games have faults, and were'} left out`,
    readerNotes: 'Notes on reading this file',
    noneFound: 'No game was found.',
    unnamed: 'No names',
    savePdn: 'Save PDN',
    page: (page: number, pages: number) => `Page ${page} of ${pages}`,
    pages: { first: 'First page', previous: 'Previous page', next: 'Next page', last: 'Last page' },
    move: 'Move',
    count: 'Games',
    results: { white: 'White / draw / Black', black: 'Black / draw / White' },
    tally: (white: number, draws: number, black: number) =>
      `White’s wins: ${white}. Draws: ${draws}. Black’s wins: ${black}.`,
    noContinuation: 'No game of this file goes on from here.',
    analyse: 'Analyse this position',
  },
  {
    title: 'Файлы PDN',
    list: 'Партии',
    intro:
      'Откройте файл PDN с партиями в английские шашки или уголки: с одной или с тысячами. В нём можно искать партии, изучать дебюты и анализировать любую партию.',
    chooseFile: 'Выберите файл PDN или перетащите его сюда',
    staysHere: 'Файл читается на этом устройстве и никуда не отправляется.',
    paste: 'Или вставьте партию, несколько партий или FEN',
    pasted: 'Вставленный текст',
    open: 'Открыть',
    reading: (name) => `Чтение: ${name}…`,
    cannotRead: (name, cause) => `${name}: не удалось открыть. ${cause}`,
    tooLarge: 'Похоже, браузеру не хватает памяти для этого файла.',
    another: 'Открыть другой файл',
    show: 'Показать',
    openings: 'Дебюты',
    search: 'Поиск: игрок, турнир или дата',
    number: russian,
    games: (count) =>
      `${russian(count)} ${plural(count, { one: 'партия', few: 'партии', many: 'партий' })}`,
    moves: (count) => `${count} ${plural(count, { one: 'ход', few: 'хода', many: 'ходов' })}`,
    leftOut: (count) => `Пропущено партий с ошибками в записи: ${russian(count)}`,
    readerNotes: 'Замечания при чтении файла',
    noneFound: 'Партий не найдено.',
    unnamed: 'Без имён',
    savePdn: 'Сохранить PDN',
    page: (page, pages) => `Стр. ${page} из ${pages}`,
    pages: {
      first: 'Первая страница',
      previous: 'Предыдущая страница',
      next: 'Следующая страница',
      last: 'Последняя страница',
    },
    move: 'Ход',
    count: 'Партий',
    results: { white: 'Белые / ничья / чёрные', black: 'Чёрные / ничья / белые' },
    tally: (white, draws, black) =>
      `Побед белых: ${white}. Ничьих: ${draws}. Побед чёрных: ${black}.`,
    noContinuation: 'Ни одна партия файла отсюда не продолжается.',
    analyse: 'Анализировать позицию',
  },
);
