### Игры, их правила, ход партии и подсказки новичку.

language-name = Русский
or = или
and = и

## Стороны. `$side` — white или black.

side-name = { $side ->
    [white] Белые
   *[black] Чёрные
}
opponent-name = { $side ->
    [white] Чёрные
   *[black] Белые
}
side-nominative = { $side ->
    [white] белые
   *[black] чёрные
}
side-genitive = { $side ->
    [white] белых
   *[black] чёрных
}
side-instrumental = { $side ->
    [white] белыми
   *[black] чёрными
}
opponent-nominative = { $side ->
    [white] чёрные
   *[black] белые
}
opponent-genitive = { $side ->
    [white] чёрных
   *[black] белых
}
opponent-instrumental = { $side ->
    [white] чёрными
   *[black] белыми
}

## Игры и правила

title-checkers = Английские шашки
title-ugolki = Уголки
how-to-play-checkers = Побейте или заприте все шашки соперника. Начинают чёрные (их зовут и красными). Простая ходит и бьёт по диагонали только вперёд. Бить обязательно и до конца. На последнем ряду простая становится дамкой: та ходит и бьёт ещё и назад, но лишь на одно поле.
how-to-play-ugolki = Первыми займите своими шашками дом соперника в дальнем углу. Шашка ходит на соседнее поле или прыгает через шашку любого цвета, можно несколько раз подряд. Взятий нет. По диагонали ходят, только если вы выбрали такое правило.

rule-repetitions = Повторение
rule-repetitions-help = Ничья, если одна и та же позиция возникла в третий раз.
rule-quiet-plies = Без взятий
rule-quiet-plies-help = Ничья, если за 40 ходов каждой стороны не было ни взятия, ни хода простой.
rule-home = Дом
rule-home-help = Угол, с которого начинает каждая сторона. Дом 3x4 вытянут вдоль ближнего края, 4x3 — вдоль бокового. В треугольнике 10 шашек, а 2x2 — короткая игра для малышей.
rule-diagonal = Диагонали
rule-diagonal-help = Ходить и прыгать можно и по диагонали.
rule-must-leave = Не сидеть дома
rule-must-leave-help = Последней шашке нельзя ждать в своём доме, когда все остальные уже в доме соперника.
rule-equalize = Ответный ход
rule-equalize-help = Когда белые заняли дом, у чёрных есть ещё один ход. Если и они займут дом, будет ничья.
rule-leave-by = Выйти из дома
rule-leave-by-help = Начиная с этого хода проигрывает тот, у кого осталась шашка в своём доме. Если у обоих — ничья.
rule-limit = Предел ходов
rule-limit-help = После этого хода побеждает тот, у кого больше шашек в доме соперника. Если поровну — ничья.
rule-no-copying = Не копировать
rule-no-copying-help = Чтобы чёрные не повторяли ходы белых ради ничьей: если после их хода с этим номером позиция симметрична, они проигрывают.
rule-blockade = Блокада
rule-blockade-help = Отсиживаться бесполезно: дом считается занятым, когда в нём нет свободных полей и туда дошла хотя бы одна шашка.

level-beginner = новичок
level-easy = лёгкий
level-normal = средний
level-hard = сильный
level-max = максимум

## Ход партии

to-move = Ход { side-genitive }.
to-move-and-capture = Ход { side-genitive }, нужно бить.
played = { side-name } сыграли { $notation }.
tally-men = { $men } { $men ->
    [one] шашка
    [few] шашки
   *[many] шашек
}
tally-pieces = { $men } { $men ->
    [one] простая
    [few] простые
   *[many] простых
}, { $kings } { $kings ->
    [one] дамка
    [few] дамки
   *[many] дамок
}
tally-race = { $arrived ->
    [one] дошла
   *[other] дошло
} { $arrived } из { $men }
deadline-leave-home = Выйдите из дома к { $number }-му ходу!
deadline-last-move = Партия закончится после { $number }-го хода.
deadline-stop-copying = Повторите за белыми { $number }-й ход — проиграете!
deadline-losing-copy = Больше повторять нельзя: { $notation } проигрывает!
stall = { side-name } отсиживаются в доме, а пока они не выйдут, партию не закончить. { stall-rule }
stall-walled-in = { side-name } заперты в доме, и партию не может закончить никто. { stall-rule }
stall-rule = Есть правило против этого: кто останется дома после { $number }-го хода, проиграет.
draw-offered = { side-name } предлагают ничью.
draw-declined = { side-name } отказываются от ничьей.
ballot = жеребьёвка № { $number }
ballot-barred = { ballot } (исключена)
book-basic-rules = обычных правил
book-rules = правил «{ $list }»
book-other-rules = Дебютная книга составлена для { $found }, а не для { $wanted }.

score-win = выигрыш за { score-plies }
score-loss = проигрыш за { score-plies }
score-draw = ничья
score-plies = { $plies } { $plies ->
    [one] полуход
    [few] полухода
   *[many] полуходов
}

## Конец партии. `$side` — победитель.

win-no-pieces = { side-name } победили: у { opponent-genitive } не осталось шашек.
win-no-moves = { side-name } победили: у { opponent-genitive } нет ходов.
win-goal-filled = { side-name } победили: дом соперника занят.
win-by = { side-name } победили с отрывом в { $moves } { $moves ->
    [one] ход
    [few] хода
   *[many] ходов
}.
win-by-between = { side-name } победили с отрывом от { $least } до { $most } { $most ->
    [one] хода
   *[other] ходов
}.
win-by-at-least = { side-name } победили с отрывом не меньше { $least } { $least ->
    [one] хода
   *[other] ходов
}.
win-copied = { side-name } победили: { opponent-nominative } повторяли их ходы.
win-stayed-home = { side-name } победили: { opponent-nominative } не вышли из дома в срок.
win-move-limit = { side-name } победили: к последнему ходу у них дошло больше шашек.
win-resignation = { side-name } победили: { opponent-nominative } сдались.
win-timeout = { side-name } победили: у { opponent-genitive } кончилось время.
win-other = { side-name } победили.
draw-repetition = Ничья: позиция повторилась.
draw-no-progress = Ничья: слишком долго нет ни взятий, ни ходов простыми.
draw-goal-filled = Ничья: оба дома заняты.
draw-stayed-home = Ничья: обе стороны не вышли из дома в срок.
draw-move-limit = Ничья: к последнему ходу дошло поровну шашек.
draw-agreement = Ничья по соглашению.
draw-other = Ничья.

## Обучение

goal-bring-out = Задание: выведите одну шашку.
goal-chain = Задание: сделайте два прыжка за один ход.
goal-capture = Задание: побейте шашку, перепрыгнув через неё.
goal-crown = Задание: пройдите в дамки.
goal-arrive = Задание: приведите одну шашку в дом соперника.
goal-empty-home = Задание: выведите из дома все свои шашки.
praise-bring-out = Отлично, первая шашка вышла!
praise-chain = Цепочка прыжков, здорово!
praise-capture = Ваше первое взятие!
praise-crown = У вас дамка!
praise-arrive = Первая шашка дошла!
praise-empty-home = Все ваши шашки в пути!
gift = Осторожно: в ответ будет { $reply }, и вы потеряете { $pieces } { $pieces ->
    [one] шашку
    [few] шашки
   *[many] шашек
}.
closing-best-jump = Лучший прыжок: { $route } у { side-genitive }, ход { $number }{ $jumps ->
    [1] {""}
    [one] , { $jumps } прыжок подряд
    [few] , { $jumps } прыжка подряд
   *[many] , { $jumps } прыжков подряд
}.
closing-last-arrival = Последней дошла шашка { side-genitive } с { $from }: на { $to } за { $moves } { $moves ->
    [one] ход
    [few] хода
   *[many] ходов
}.
