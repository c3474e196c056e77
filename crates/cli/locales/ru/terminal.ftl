### Что говорят `board play` и `board review` сверх сообщений board-play.

error = ошибка
warning = предупреждение

## Оба способа игры

loaded = Открыт файл { $file }.
loaded-one-of-several = Открыта партия { $number } из файла { $file }.
opening-is = Дебют: { $opening }.
result-is = Результат: { $result }
ballot-drawn = По жребию выпал дебют № { $number }: { $moves }.
no-ballots = жеребьёвка дебютов есть только в шашках
puzzle-number = Задача { $number } из { $count }, { $grade }.
no-puzzles = В этом файле нет задач для этой игры.
no-such-puzzle = Номера задач: от 1 до { $count }.
list-summary = В файле { $file } { $games } { $games ->
    [one] партия
    [few] партии
   *[many] партий
}.
list-bad-games = Не читается ещё { $games }; причину покажет «board replay».
list-none-found = Таких партий нет.
list-search = Введите имя, турнир или номер:
saved = Сохранено в { $file }.
interrupted = Осталась незаконченная партия: { $title }, { $moves } { $moves ->
    [one] ход
    [few] хода
   *[many] ходов
}.
resumed = Партия продолжается с того же места.
put-aside = Больше о ней не спросим. Она остаётся в файле { $file }.
kept-finished = Оконченная партия сохранена в файле { $file }.
lots-give-you = По жребию вы играете { side-instrumental }.
lots-give-left = По жребию { side-instrumental } играет тот, кто сидит слева.
took-back = Отменено: { $moves }.
took-back-resignation = Сдача отменена.
took-back-end = Партия продолжается.
played-again = Снова сыграно: { $moves }.
two-players-now = Теперь за доской двое.
you-now-play = Теперь вы играете { side-instrumental }, а компьютер — { opponent-instrumental }.
level-now = Теперь уровень — { $level }.
teaching-on = Обучение включено.
teaching-off = Обучение выключено.
play-it-again = Если так и задумано, повторите ход.
position-set = Позиция расставлена.
rule-adopted = Новое правило: выйти из дома к { $number }-му ходу.
clock-set = На часах { $clock }; они пойдут после следующего хода.
clock-off = Теперь игра идёт без часов.
no-moves-to-review = Пока нет ходов для разбора.
computers-turn = Сейчас ход компьютера.
name-the-game = назовите и игру: checkers или ugolki
other-game-in-file = в файле другая игра: не указывайте название игры
stdin-is-for-moves = стандартный ввод нужен для ходов: откройте партию из файла

## Файлы и движок

cannot-read = Не удаётся прочитать { $file }.
cannot-write = Не удаётся записать { $file }.
no-game-in-file = В { $file } нет партий.
no-such-game-in-file = Партии { $number } нет: в { $file } { $count } { $count ->
    [one] партия
    [few] партии
   *[many] партий
}.
other-kind-of-file = В { $file } не партии, и его содержимое пропало бы: выберите другой файл.
old-file-kept = В прежнем файле было то, чего нет в новом. Он сохранён как { $file }.
remedy-encoding = Если это текст, укажите его кодировку флагом --encoding.
remedy-force = Выберите другой файл или добавьте --force.
not-a-file = { $file } — не файл: назовите файл для записи.
is-the-input = Из { $file } сейчас идёт чтение: выберите другой файл.
io-not-found = Такого файла или папки нет.
io-denied = Нет доступа.
io-is-a-folder = Это папка.
io-disk-full = На диске нет места.
io-not-text = Это не текст.
no-databases = В папке { $folder } нет баз окончаний; их строит «board endgames build».
bad-databases = Базы окончаний не читаются; причину покажет «board endgames verify».
bad-book = Файла { $file } нет, он повреждён или это не дебютная книга для этой игры.
bad-threads = Столько потоков для поиска запустить нельзя.
bad-table = На хеш-таблицу такого размера не хватает памяти.
databases-passed-over = Часть баз окончаний не читается, играем без них. Причину покажет «board endgames verify».

## Построчная игра

which-game = Во что играем? Введите: шашки, уголки или открыть ФАЙЛ.
lines-welcome = { $title }. Введите ход, например { $example }, или слово «помощь».
lines-help =
    ходы, доска, поворот          показать возможные ходы, доску или доску с другой стороны
    отмена, вернуть, перейти N    отменить ход, вернуть его или посмотреть ход N
    совет, анализ, разбор         хороший ход, лучшие варианты или ошибки этой партии
    сдаться, ничья                сдаться или предложить ничью; ответ: принять или отказаться
    обмен                         поменяться сторонами с компьютером
    компьютер белые|чёрные|выкл   отдать компьютеру сторону или играть вдвоём
    уровень новичок|лёгкий|средний|сильный|максимум
    часы 5+3|выкл, обучение вкл|выкл, поля цифры|буквы, язык en|ru
    позиция [FEN]                 показать позицию или начать с другой
    сохранить ФАЙЛ, открыть ФАЙЛ
    продолжить                    вернуться к незаконченной партии
    партии [СЛОВА], партия N      список и поиск партий этого файла или одна из них
    дальше, назад                 листать партию с примечаниями и вариантами
    задача [N]                    решать следующую задачу или задачу номер N
    новая [шашки|уголки], выход
lines-hint = Совет: { $notation }
lines-tallies = Белые (w): { $white }. Чёрные (b): { $black }.
lines-clocks = Осталось времени: у белых { $white }, у чёрных { $black }.
lines-answer-offer = { opponent-name }, введите «принять» или «отказаться».
lines-adopt-rule = Чтобы играть по нему, введите «правило».
lines-choices = Введите одно из: { $choices }.
lines-name-a-file = Назовите и файл.
lines-name-a-move = Назовите и номер хода.
lines-choose-game = Введите «партия» и номер, чтобы открыть её, или «партии» и слова для поиска.
lines-more-games = И ещё { $games }.
lines-no-such-game = Партии с таким номером в списке нет.
lines-no-list = Сначала откройте файл с несколькими партиями.
lines-how-to-read = Введите «дальше» или «назад», чтобы листать, или ход, чтобы играть отсюда.
lines-next-puzzle = Введите «задача», чтобы перейти к следующей.
lines-too-long = Эта строка длиннее { $bytes } байт, и она пропущена.
lines-endless = строка длиннее { $bytes } байт и не кончается
lines-how-to-resume = Чтобы вернуться к ней, введите «продолжить».
lines-none-kept = Незаконченных партий нет.

# Слова команд и их значений. Английские тоже действуют.
word-help = помощь справка
word-quit = выход
word-board = доска
word-flip = поворот
word-moves = ходы
word-undo = отмена
word-redo = вернуть
word-goto = перейти
word-next = дальше
word-back = назад
word-games = партии
word-game = партия
word-puzzle = задача задачи
word-hint = совет подсказка
word-analyse = анализ
word-review = разбор
word-resign = сдаться сдаюсь
word-draw = ничья
word-accept = принять
word-decline = отказаться
word-swap = обмен
word-computer = компьютер
word-level = уровень
word-clock = часы
word-teach = обучение
word-squares = поля
word-lang = язык
word-rule = правило
word-fen = позиция
word-save = сохранить
word-load = открыть
word-resume = продолжить
word-new = новая
word-white = белые
word-black = чёрные красные
word-on = вкл
word-off = выкл
word-numbers = цифры
word-letters = буквы
word-checkers = шашки
word-ugolki = уголки

## Меню

menu-title = Шашки и уголки
menu-rules = Правила
menu-game = Игра
menu-checkers = Английские шашки
menu-ugolki = Уголки
menu-opponent = Соперник
menu-opponent-help = Играйте вдвоём за одной доской или с компьютером. Новичка обыграет и ребёнок, а максимум — это полная сила. Передумать можно и во время партии.
menu-friend = Друг
menu-side = Вы ходите
menu-side-help = В английских шашках начинают чёрные (их зовут и красными), а в уголках — белые.
menu-first = Первым
menu-second = Вторым
menu-random = По жребию
menu-lots = Кто начинает
menu-agreed = Договоримся
menu-opening = Дебют
menu-opening-help = В турнирах первые три хода выбирают по жребию из 156 дебютов.
menu-free = Свободный
menu-ballot = По жребию
menu-clock = Часы
menu-clock-help = Минуты на партию у каждого и добавка секунд за ход. У кого кончилось время, тот проиграл.
menu-teaching = Обучение
menu-teaching-help = Короткие задания, предупреждение перед ходом, который отдаёт шашки, и пара слов о партии в конце.
menu-language = Язык
menu-language-help = Язык игры. The language of the game.
menu-squares = Поля
menu-squares-help = В книгах по английским шашкам тёмные поля нумеруют, но можно и буквами. Доска подстроится под то, как вы пишете ходы.
menu-no = Нет
menu-yes = Да
menu-none = Нет
menu-draws = Ничья
menu-play-on = Играть дальше
menu-triangle = Треугольник
menu-move = { $number }-й ход
menu-cannot-start = Не удаётся начать

## Кнопки

button-start = Играть
button-next = Ниже
button-change = Выбрать
button-puzzles = Задачи
button-earlier-puzzle = Прошлая задача
button-next-puzzle = Следующая задача
button-menu = Меню
button-variation = Вариант
button-undo = Отмена
button-redo = Вернуть
button-hint = Совет
button-analyse = Анализ
button-draw = Ничья
button-resign = Сдаться
button-more = Ещё
button-save = Сохранить
button-open = Открыть
button-new = Новая
button-flip = Поворот
button-review = Разбор
button-help = Помощь
button-quit = Выход
button-earlier-mistake = Ошибка раньше
button-next-mistake = Ошибка позже
button-back = Назад
button-on = Вперёд
button-play-on = Играть отсюда
button-end-review = Закрыть разбор
button-close = Закрыть
button-cancel = Отмена
button-no = Нет
button-yes-resign = Да, сдаться
button-no-play-on = Нет, играем дальше
button-yes-save = Да, сохранить
button-back-to-game = Назад к игре
button-yes-replace = Да, заменить
button-yes-draw = Да, ничья
button-yes-resume = Да, продолжить
button-yes-rule = Да, играем по нему
button-set-up = Расставить
button-copy = Копировать эту позицию

more-title = Ещё
more-swap = Поменяться сторонами с компьютером
more-friend = Посадить друга вместо компьютера
more-computer = Посадить компьютер вместо друга
more-level = Сменить уровень (сейчас { $level })
more-teach = Включить обучение
more-stop-teaching = Выключить обучение
more-letters = Называть поля от a1 до h8
more-numbers = Нумеровать поля от 1 до 32
more-fen = Показать или вставить позицию (FEN)
more-read = Читать партию с примечаниями и вариантами
more-earlier = Посмотреть на ход раньше, чтобы играть оттуда

## Экран игры

too-small = Увеличьте окно: доске нужно { $size }. Выход — Ctrl-C.
screen-welcome = Щёлкните по шашке, а потом по полю, куда она пойдёт. Можно стрелками и Enter, а можно набрать ход, например { $example }.
player-you = Вы
player-computer = Бот ({ $level })
your-move = Ваш ход, { side-nominative }.
your-move-and-capture = Ваш ход, { side-nominative }: нужно бить.
thinking = Компьютер думает
well-done = Молодец!
looking-back = Enter или ход — играть отсюда. End — вернуться к партии.
stalling = { side-name } отсиживаются в доме: нажмите !
walled-in = { side-name } заперты в доме: нажмите !
try-again = Enter — компьютер попробует ещё раз.
choose-destination = Выберите, куда пойдёт шашка с { $square }. Esc — поставить её на место.
choose-or-stop = Прыгайте дальше или ещё раз выберите { $square }, чтобы остановиться.
choose-next-capture = Нужно бить дальше: выберите следующее поле.
looking-for-hint = Ищу хороший ход...
screen-hint = Совет: попробуйте { $notation }.
analysis-starting = Идёт анализ...
analysis-depth = За { side-genitive }, глубина { $depth }
analysis-win = выигрыш за { $plies }
analysis-loss = проигрыш за { $plies }
copied = Позиция скопирована, если терминал это позволяет.
controls =
    Мышь      Щёлкните по шашке и по её полю или перетащите её.
    Клавиши   Стрелки двигают рамку, Tab — к следующему выбору.
    {"          "}Enter — выбрать, Backspace — шаг назад, Esc — отпустить.
    Набор     Наберите ход или одно поле и нажмите Enter.
    Запись    PgUp, PgDn или щелчок по списку ведут к любому ходу.

    >  <  выбранная шашка       ()    куда она может пойти
    !  !  обязана бить          *  *  совет
    ··    последний ход         ><    побитая шашка

ask-resign = { side-name } сдаются?
ask-draw = { draw-offered } { opponent-name } согласны?
ask-stall-title = Шашки остались дома
ask-resume-title = Незаконченная партия
ask-resume = Продолжить её?
ask-leave-title = Выйти из партии
ask-leave = Сначала сохранить её?
ask-save-title = Сохранить партию
ask-save = Введите имя файла или оставьте это.
ask-replace = Файл { $file } уже есть. Заменить его?
ask-open-title = Открыть партию
ask-open = Выберите партию из этой папки или введите имя файла PDN.
ask-open-none = В этой папке нет сохранённых партий. Введите имя файла PDN.
ask-fen-title = Позиция
ask-fen = Вставьте или наберите другой FEN, чтобы начать с него.
notice-title = Внимание
field-file = Файл:

## Разбор

reviewing = Разбор
reviewing-the-game = Идёт разбор партии...
review-game = Партия { $number }: { $title }
review-no-moves = в партии { $number } нет ходов для разбора; позицию оценивает «board analyse»
review-wrote = Партия с примечаниями записана в { $file }
review-more-games = В файле есть и другие партии: выберите нужную через --game N.
review-no-mistake = Движок не нашёл ошибок.
review-chart-wins = { side-name }
review-chart-even = равно
review-chart-move = ход
review-errors = { $count } { $count ->
    [one] ошибка
    [few] ошибки
   *[many] ошибок
}
