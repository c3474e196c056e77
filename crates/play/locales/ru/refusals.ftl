### Причины отказов. После `refusal-` стоит код отказа.

## Ходы

refusal-unreadable = «{ $text }» — не ход. Пишите так: { $example }.
refusal-game-over = Партия окончена. { $outcome }
refusal-no-piece = На поле { $square } нет шашки.
refusal-wrong-side = Сейчас ход { side-genitive }, а на поле { $square } шашка { opponent-genitive }.
refusal-blocked = Шашке на поле { $square } некуда ходить.
refusal-occupied = Поле { $square } занято.
refusal-out-of-reach = С { $from } на { $to } пойти нельзя: { $rule }.
refusal-nothing-to-jump = На поле { $square } нет { $needed ->
    [enemy] шашки соперника, бить нечего
   *[any] шашки, через которую можно прыгнуть
}.
refusal-backward = Простая ходит и бьёт только вперёд.
refusal-must-capture = Взятие обязательно: { $moves }.
refusal-must-continue = Нужно бить до конца: { $moves }.
refusal-ends-on-crowning = На поле { $square } простая становится дамкой, и ход на этом кончается.
refusal-ambiguous = Это может быть { $moves }: назовите все поля по пути.
refusal-ambiguous-letters = Это может быть { $moves }: наберите ход латинскими буквами.
refusal-step-in-chain = Ход — это один шаг или цепочка прыжков, смешивать их нельзя.
refusal-back-to-origin = Шашка не может закончить ход там же, где начала.
refusal-must-leave-home = Последней шашке нельзя оставаться дома, когда все остальные уже в доме соперника.
refusal-illegal = Ход { $text } здесь невозможен.
refusal-in-line = Ход { $number } в списке, «{ $text }». { $cause }

reach-diagonal-only = шашка ходит на одно поле по диагонали или бьёт соседнюю
reach-jumped-twice = одну шашку не бьют дважды
reach-never-diagonal = ходят вверх, вниз, влево и вправо, но не по диагонали
reach-no-jump = одним прыжком туда не попасть
reach-several-jumps = тут нужно несколько прыжков, выберите каждое поле по пути
reach-no-way = туда не ведёт ни шаг, ни цепочка прыжков

## Другие действия в партии

refusal-out-of-turn = Сейчас ход { side-genitive }.
refusal-nothing-to-undo = Вы ещё не ходили, отменять нечего.
refusal-nothing-to-redo = Отменённых ходов нет.
refusal-no-such-move = В партии нет такого хода.
refusal-no-draw-offer = Ничью никто не предлагал.
refusal-draw-already-offered = Ничью уже предлагали: сначала сделайте ход.
refusal-nobody-stalls = Никто не отсиживается в доме.
refusal-rule-does-not-fit = Один из вариантов этой партии слишком длинный для такого правила.

## Поля, позиции и правила

refusal-square-not-algebraic = Поля «{ $text }» нет: есть поля от a1 до h8.
refusal-square-not-numbered = Поля «{ $text }» нет: есть поля от 1 до 32.
refusal-square-light = Поле { $square } светлое, а в шашки играют на тёмных.
refusal-square-used-twice = Поле { $square } названо дважды.
refusal-too-many-pieces = У { side-genitive } { count-of-pieces }, а может быть не больше двенадцати.
refusal-uncrowned = Простая { side-genitive } на поле { $square } стоит в дамочном ряду: дамка пишется K{ $square }.
refusal-wrong-army = У { side-genitive } { count-of-pieces }, а нужно { $needed }: по одной на каждое поле дома.
refusal-fen-no-side-to-move = FEN начинается с очереди хода, W или B, и двоеточия, а не с «{ $text }».
refusal-fen-missing-list = В FEN нет списка шашек { side-genitive }.
refusal-fen-repeated-field = В FEN дважды стоит часть { $field }.
refusal-fen-unknown-field = В FEN этой игры не бывает части «{ $text }».
refusal-fen-bad-counter = В FEN после { $field } нужно число от { $least } до 65535, а не «{ $text }».
refusal-fen-backward-range = Диапазон { $text } записан задом наперёд.
refusal-rule-unknown = Правила «{ $name }» нет. Есть { $known }.
refusal-rule-bad-value = Значение «{ $value }» не подходит правилу { $name }: { $expected }.
takes-choice = нужно { $others } или { $last }
takes-move-number = нужен номер хода от 1 до 10000
takes-count = нужно число от { $least } до 65535 или off
takes-nothing = оно пишется без значения
refusal-rule-conflict = Правило { $name } задано дважды с разными значениями.
count-of-pieces = { $count } { $count ->
    [one] шашка
    [few] шашки
   *[many] шашек
}

no-such-game = Игры «{ $name }» нет: есть checkers (шашки) и ugolki (уголки).
no-such-language = Языка «{ $name }» нет: есть en и ru.
no-such-clock = «{ $text }» — не контроль времени. Укажите минуты и добавку секунд за ход, например 5+3.

## Записи партий

record-bad-game = Партия { $number }, строка { $line }. { $cause }
record-move = Ход { $text } невозможен. { $cause }
record-other-variant = Это не английские шашки и не уголки.
record-unbalanced = У комментария, варианта или тега не хватает скобки.
record-setup-in-game = Посреди партии задана новая позиция.
record-too-large = Партия слишком велика.
record-unreadable = Партию не удаётся прочитать.
record-warning = В строке { $line } запись неточна; подробности покажет «board replay».
