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

## Игра по ссылкам

refusal-link-damaged = Ссылка повреждена или обрезана. Попросите её ещё раз и скопируйте целиком.
refusal-link-newer = Ссылка создана более новой версией. Обновите свою и откройте ссылку ещё раз.
refusal-link-illegal = Партия в этой ссылке нарушает правила.
refusal-link-too-long = В партии по ссылкам не больше { $moves } ходов у каждой стороны.
refusal-bad-name = Имя — одна строка не длиннее { $characters } знаков.
refusal-move-first = Сначала сделайте ход, а затем предложите ничью.
refusal-nothing-unsent = Отменить можно только то, что ещё не отправлено.
refusal-unfinished = Сначала закончите эту партию и отправьте её ссылку.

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
takes-move-number = нужен номер хода от 1 до 10000 или off
takes-count = нужно число от { $least } до 65535 или off
takes-switch = нужно on или off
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
record-warning = Замечание к строке { $line }: { $text }

remark-title = «{ $text }» прочитано как заголовок.
remark-tag-begins-game = со второго тега { $tag } начинается другая партия.
remark-repeated-tag = второй тег { $tag } сохранён как комментарий.
remark-star-ends-game = знак * завершает партию, и со следующего хода начинается другая.
remark-move-after-result = { $text } стоит после результата и считается текстом.
remark-kept-as-comment = «{ $text }» сохранено как комментарий.
remark-brace-in-comment = внутри комментария стоит {"{"}: возможно, пропущена его скобка {"}"}.
remark-fen-in-comment = FEN в комментарии не задаёт начальную позицию, для этого нужен тег.
remark-variation-from-position = вариант со своей начальной позицией сохранён как комментарий.
remark-refused-variation = вариант сохранён как комментарий, потому что ход { $text } невозможен. { $cause }
remark-ambiguous-move = ход { $text } неоднозначен и прочитан как { $read }: иначе партия не продолжается.
remark-named-move = ход { $text } стоит внутри фразы и считается лишь упомянутым.
remark-doubtful-move = ход { $text } стоит внутри фразы и считается { $reading ->
    [played] сыгранным
   *[named] лишь упомянутым
}, но партию можно прочитать и иначе. Заключите комментарии в фигурные скобки.
remark-two-results = после ходов стоит { $ended }, а в теге Result — { $tagged }.
remark-wrong-result = результат { $tagged } не отвечает последней позиции. { $outcome }
remark-guessed-rules = правила в тегах не указаны, а ходы подходят под { $rules }: так партия и прочитана.
remark-mirrored = дома стоят на h1 и a8, поэтому партия отражена: дом белых теперь на a1.
remark-result-reversed = по тегу GameType начинают белые, поэтому результат обращён: в английских шашках 1-0 означает победу чёрных.
remark-colours-swapped = по тегу GameType начинают белые, поэтому цвета переставлены: в английских шашках начинают чёрные.
