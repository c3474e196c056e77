import { defineMessages } from '../i18n';

export const text = defineMessages(
  {
    send: 'Send',
    sendInvitation: 'Send the invitation',
    sendMove: 'Send your move',
    howToSend: 'The link goes by any messenger.',
    sendEnd: 'Send the link, so that your opponent sees the end too.',
    copied: 'The link is copied. Paste it into a message to your opponent.',
    waiting: (name: string) => `Waiting for ${name || 'your opponent'}`,
    answerComes: 'The answer will come as a link. To send yours again, press Link.',
    youOffer: 'You offer a draw.',
    moveDeclines: 'To decline, make your move.',
    ruleAdopted: (move: number) =>
      `A rule against stalling was taken up: whoever is still at home after move ${move} loses.`,
    returnGame: 'Return game',
    link: 'Link',
    aboutLink: 'It holds the whole game as it stands, and may be sent again at any time.',
    linkForOpponent: 'Link for your opponent',
    youPlay: { white: 'You play White.', black: 'You play Black.' },
    arrivals: {
      ahead: '',
      same: '',
      'offer-crossed': 'Your opponent offers a draw. To accept it, press Undo first.',
      behind: 'That link is an old one. This is the game as it stands now.',
      own: 'That link is your own, for your opponent to open.',
      'ahead-on-both-sides':
        'That link also acts for your side, in a way that this browser has not seen. Check the moves.',
      departs:
        'That link departs from the game that was stored here. This is the link’s version, and both are among your games.',
    },
    notHere:
      'This game is not stored in this browser. Open its latest link, which holds all of it.',
  },
  {
    send: 'Отправить',
    sendInvitation: 'Отправьте приглашение',
    sendMove: 'Отправьте свой ход',
    howToSend: 'Ссылку можно послать в любом мессенджере.',
    sendEnd: 'Отправьте ссылку, чтобы и соперник увидел конец партии.',
    copied: 'Ссылка скопирована. Вставьте её в сообщение сопернику.',
    waiting: (name) => `Сейчас ходит ${name || 'соперник'}`,
    answerComes: 'Ответ придёт ссылкой. Если ваша потерялась, нажмите «Ссылка».',
    youOffer: 'Вы предлагаете ничью.',
    moveDeclines: 'Чтобы отказаться, сделайте ход.',
    ruleAdopted: (move) =>
      `Принято правило против отсиживания: кто останется дома после ${move}-го хода, тот проиграет.`,
    returnGame: 'Ответная партия',
    link: 'Ссылка',
    aboutLink: 'В ней вся партия до этого момента. Её можно отправить повторно когда угодно.',
    linkForOpponent: 'Ссылка для соперника',
    youPlay: { white: 'Вы играете белыми.', black: 'Вы играете чёрными.' },
    arrivals: {
      ahead: '',
      same: '',
      'offer-crossed': 'Соперник предлагает ничью. Чтобы согласиться, сначала нажмите «Отменить».',
      behind: 'Эта ссылка устарела. Перед вами партия в её нынешнем виде.',
      own: 'Это ваша собственная ссылка: открыть её должен соперник.',
      'ahead-on-both-sides':
        'В ссылке есть и действия за вашу сторону, которых в этом браузере не было. Проверьте ходы.',
      departs:
        'Ссылка расходится с партией, которая здесь сохранена. Перед вами версия из ссылки, а среди ваших партий остались обе.',
    },
    notHere: 'В этом браузере такой партии нет. Откройте её последнюю ссылку: в ней вся партия.',
  },
);
