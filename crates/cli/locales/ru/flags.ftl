### `board play --help` и `board review --help`. Английский текст стоит при самих флагах в коде.

help-usage = Вызов:
help-arguments = Аргументы
help-options = Флаги

help-play = Игра с компьютером или с другом
help-play-game = Игра: checkers (шашки) или ugolki (уголки) [по умолчанию: выбор в меню]
help-play-level = Сила компьютера: beginner, easy, normal, hard или max [по умолчанию: normal]
help-play-side = Ваша сторона: white, black, first, second или random (жребий) [по умолчанию: та, чей ход]
help-play-two_players = Играть вдвоём, без компьютера
help-play-clock = Играть с часами: минуты на партию и добавка секунд за ход, например 5+3
help-play-teach = Давать задания и предупреждать о потере шашек [по умолчанию: на младших уровнях]
help-play-no_teach = Выключить обучение
help-play-seed = Сделать жребий и ходы компьютера одинаковыми при каждом запуске
help-play-ballot = Начать шашки с трёх ходов, выбранных по жребию
help-play-puzzles = Решать задачи: встроенные или из файла от «board puzzles --write»
help-play-puzzle = Номер первой задачи
help-play-book = Дебютная книга для уровня max: файл или none [по умолчанию: встроенная]
help-play-load = Продолжить партию из файла PDN или выбрать одну из его партий
help-play-number = Номер партии в этом файле
help-play-fen = Начальная позиция [по умолчанию: начало партии]
help-play-moves = Ходы из этой позиции, например "11-15 22-18"
help-play-rules = Правила через запятую. Уголки: { $ugolki }. Шашки: { $checkers }
help-play-time = Сколько миллисекунд думать в полную силу [по умолчанию: 3 миллиона позиций]
help-play-no_color = Без цветов, как при NO_COLOR
help-play-plain = Принимать ходы и команды построчно, как без терминала

help-review = Найти ошибки в записанной партии
help-review-file = Файл PDN или - для стандартного ввода
help-review-game = Номер партии в файле [по умолчанию: 1]
help-review-time = Сколько миллисекунд думать над каждой позицией [по умолчанию: 200]
help-review-nodes = Сколько позиций перебрать вместо отсчёта времени, чтобы итог не менялся
help-review-write = Записать партию с примечаниями в этот файл; - означает стандартный вывод
help-review-checkerboard = Записывать в том виде, который читает CheckerBoard
help-review-force = Заменить файл, что бы в нём ни было, и не оставлять копии
help-review-json = Печатать по объекту JSON на каждый ход

help-any-lang = Язык: en или ru [по умолчанию: язык системы]
help-any-squares = Поля в шашках: numbers (от 1 до 32) или letters (от a1 до h8) [по умолчанию: numbers]
help-any-threads = Число потоков поиска [по умолчанию: 1]
help-any-hash = Размер хеш-таблицы в МиБ [по умолчанию: 64]
help-any-endgames = Папка баз шашечных окончаний или none [по умолчанию: куда их кладёт «board endgames build»]
help-any-endgame_cache = Наибольшая память для прочитанного из баз окончаний [по умолчанию: 256]
help-any-encoding = Кодировка файлов, например utf-8 или windows-1251 [по умолчанию: самая вероятная]
help-any-help = Показать справку
