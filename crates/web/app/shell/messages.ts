import { defineMessages } from '../i18n';

export const text = defineMessages(
  {
    appName: 'Checkers and Ugolki',
    menu: 'Menu',
    game: 'Game',
    screens: 'Sections',
    skip: 'Skip to the content',
    home: 'Play',
    newGame: 'New game',
    play: 'Game',
    puzzles: 'Puzzles',
    analysis: 'Analysis',
    editor: 'Editor',
    games: 'PDN files',
    rules: 'Rules',

    settings: 'Settings',
    language: 'Language',
    theme: 'Colours',
    themes: { system: 'Automatic', light: 'Light', dark: 'Dark' },
    squareNames: 'Squares in checkers',
    sound: 'Sound of moves',
    install: 'Install as an app',
    offlineReady: 'This page now works without the internet too.',
    updated: 'A new version is ready. Your games will stay.',
    reload: 'Reload',
    cannotStart:
      'The page could not start. Check the connection and reload it, or try a newer browser.',

    storage: {
      full: 'The browser’s storage is full, so new moves are kept only while this tab is open. Delete old games to make room, or save your games to a file.',
      blocked:
        'The browser does not let this page store anything, so games are kept only while this tab is open. Allow site data, or save your games to a file.',
    },
    saveGames: 'Save games as PDN',

    noSuchScreen: 'There is no such page. The link may be mistyped or cut short.',
    linkDamaged: 'The link is damaged or cut short. Ask for it again, and copy the whole of it.',
    linkUnknownGame: (name: string) => `The link is for “${name}”, which is not played here.`,

    share: 'Share',
    gameLink: 'Link to the game',
    positionLink: 'Link to the position',
    fen: 'Position as FEN',
    send: 'Send…',
    savePdn: 'Save PDN',
  },
  {
    appName: 'Шашки и уголки',
    menu: 'Меню',
    game: 'Игра',
    screens: 'Разделы',
    skip: 'К содержимому',
    home: 'Играть',
    newGame: 'Новая партия',
    play: 'Партия',
    puzzles: 'Задачи',
    analysis: 'Анализ',
    editor: 'Расстановка',
    games: 'Файлы PDN',
    rules: 'Правила',

    settings: 'Настройки',
    language: 'Язык',
    theme: 'Оформление',
    themes: { system: 'Авто', light: 'Светлое', dark: 'Тёмное' },
    squareNames: 'Поля в шашках',
    sound: 'Звук ходов',
    install: 'Установить как приложение',
    offlineReady: 'Теперь страница работает и без интернета.',
    updated: 'Готова новая версия. Ваши партии сохранятся.',
    reload: 'Обновить',
    cannotStart:
      'Страница не запустилась. Проверьте связь и обновите её или возьмите браузер поновее.',

    storage: {
      full: 'В хранилище браузера нет места: новые ходы пропадут, если закрыть вкладку. Удалите старые партии или сохраните партии в файл.',
      blocked:
        'Браузер не даёт странице ничего сохранять: партии пропадут, если закрыть вкладку. Разрешите сайту хранить данные или сохраните партии в файл.',
    },
    saveGames: 'Сохранить партии в PDN',

    noSuchScreen: 'Такой страницы нет. Возможно, в ссылке опечатка или она обрезана.',
    linkDamaged: 'Ссылка повреждена или обрезана. Попросите её ещё раз и скопируйте целиком.',
    linkUnknownGame: (name) => `Ссылка ведёт к игре «${name}», а такой здесь нет.`,

    share: 'Поделиться',
    gameLink: 'Ссылка на партию',
    positionLink: 'Ссылка на позицию',
    fen: 'Позиция в записи FEN',
    send: 'Отправить…',
    savePdn: 'Сохранить PDN',
  },
);
