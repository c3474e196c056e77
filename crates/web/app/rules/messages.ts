import { defineMessages } from '../i18n';

export const text = defineMessages(
  {
    title: 'How to play',
    play: 'Play',
    inForce: 'These rules hold too',
    options: 'Rules to agree on before a game',
    picture: (topic: string, position: string, moves: string) =>
      `${topic}. ${position} ${moves && `Arrows: ${moves}.`}`,
    topics: {
      checkersAim: [
        'The aim',
        'Take or block all of the other side’s pieces. Play is on the dark squares, and Black moves first.',
      ],
      checkersStep: ['A step', 'A man goes one square diagonally forward, never back.'],
      checkersCapture: [
        'A capture',
        'Jump forward over an enemy piece to the free square behind it. If you can capture, you must: the board marks such pieces in red.',
      ],
      checkersChain: [
        'Several at once',
        'A piece goes on capturing for as long as it can. Of several captures you may choose any, the longest or not.',
      ],
      checkersKing: [
        'The king',
        'A man that reaches the far row is crowned, and its move ends. A king also moves and captures backwards, one square at a time.',
      ],
      checkersEnd: [
        'The end',
        'Whoever has no move loses, as Black does here. Players may also agree on a draw.',
      ],
      ugolkiAim: [
        'The aim',
        'Each side starts at home in a corner. Be the first to bring all of your men into the other home. White moves first.',
      ],
      ugolkiStep: ['A step', 'A man goes to the next free square: up, down, left or right.'],
      ugolkiDiagonalStep: [
        'A step',
        'A man goes to the next free square in any direction, diagonally too. So do its jumps.',
      ],
      ugolkiJump: [
        'A jump',
        'A man may jump over a neighbour of either colour to the free square behind it. Nothing is captured.',
      ],
      ugolkiChain: [
        'A chain of jumps',
        'In one move a man may jump again and again, turn corners, and stop where you like. Steps and jumps do not mix.',
      ],
      ugolkiEnd: [
        'The win',
        'Fill the far home, and you win: White needs one more move here. Whoever has no move loses. If someone will not leave home, the game offers a rule against it.',
      ],
      ugolkiAgreedEnd: [
        'The win',
        'Fill the far home: White needs one more move here. Whoever has no move loses. The rules below can end the game otherwise, or in a draw.',
      ],
    },
    keyboard: 'Playing by keyboard',
    shortcuts: [
      'Off the board, the left and right arrows step through the moves, and Home and End go to the first and the last. A move can also be typed in the field under the list of moves.',
      'In a game, U undoes, R redoes, H gives a hint and F flips the board.',
      'In an analysis, the up and down arrows change the variation, C opens the notes, E switches the engine and F flips the board. In a review, J goes to the next mistake and K to the one before.',
    ],
  },
  {
    title: 'Как играть',
    play: 'Играть',
    inForce: 'Действуют и эти правила',
    options: 'О чём можно договориться перед партией',
    picture: (topic, position, moves) => `${topic}. ${position} ${moves && `Стрелки: ${moves}.`}`,
    topics: {
      checkersAim: [
        'Цель',
        'Побейте или заприте все шашки соперника. Играют на тёмных полях, начинают чёрные.',
      ],
      checkersStep: ['Ход', 'Простая шашка ходит на одно поле вперёд по диагонали. Назад нельзя.'],
      checkersCapture: [
        'Взятие',
        'Перепрыгните через чужую шашку на свободное поле за ней. Бить обязательно. В отличие от русских шашек, простая бьёт только вперёд.',
      ],
      checkersChain: [
        'Несколько сразу',
        'Шашка бьёт, пока есть кого бить. Если взятий несколько, выбирайте любое, не обязательно самое длинное.',
      ],
      checkersKing: [
        'Дамка',
        'На последнем ряду простая становится дамкой, и ход кончается. Дамка ходит и бьёт ещё и назад, но не летает: её шаг — одно поле.',
      ],
      checkersEnd: [
        'Конец партии',
        'Проигрывает тот, кому нечем или некуда ходить, как здесь чёрным. Можно и согласиться на ничью.',
      ],
      ugolkiAim: [
        'Цель',
        'У каждого свой дом в углу доски. Первыми переведите все свои шашки в дом соперника. Начинают белые.',
      ],
      ugolkiStep: ['Шаг', 'Шашка ходит на соседнее свободное поле: вверх, вниз, влево или вправо.'],
      ugolkiDiagonalStep: [
        'Шаг',
        'Шашка ходит на соседнее свободное поле в любую сторону, в том числе по диагонали. Так же она и прыгает.',
      ],
      ugolkiJump: [
        'Прыжок',
        'Через соседнюю шашку, свою или чужую, можно перепрыгнуть, если поле за ней свободно. Никого при этом не бьют.',
      ],
      ugolkiChain: [
        'Цепочка прыжков',
        'За один ход можно прыгать много раз, поворачивать и остановиться где хочется. Смешивать шаги и прыжки нельзя.',
      ],
      ugolkiEnd: [
        'Победа',
        'Заняли весь дом соперника — победили. Здесь белым остался один ход. Кому некуда ходить, тот проиграл. Если кто-то отсиживается дома, игра предложит правило против этого.',
      ],
      ugolkiAgreedEnd: [
        'Победа',
        'Займите весь дом соперника: здесь белым остался один ход. Кому некуда ходить, тот проиграл. По правилам ниже партия может кончиться и иначе, в том числе вничью.',
      ],
    },
    keyboard: 'Игра с клавиатуры',
    shortcuts: [
      'Вне доски стрелки влево и вправо листают ходы, а Home и End ведут к началу и к концу. Ход можно и набрать в поле под списком ходов.',
      'В партии U — отменить ход, R — вернуть, H — совет, F — повернуть доску. Раскладка не важна.',
      'В анализе стрелки вверх и вниз меняют вариант, C открывает заметки, E включает и выключает движок, F поворачивает доску. В разборе J ведёт к следующей ошибке, K — к предыдущей.',
    ],
  },
);
