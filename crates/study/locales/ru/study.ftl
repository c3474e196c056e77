### Разбор партий и задачи.

## Разбор. `$judgement` — inaccuracy, mistake или blunder.

review-change = у { side-genitive } было { $before }, стало { $after }
review-fault = { $notation } — { $judgement ->
    [blunder] зевок
    [inaccuracy] неточность
   *[mistake] ошибка
}: { review-change }.
review-comment = { $judgement ->
    [blunder] Зевок
    [inaccuracy] Неточность
   *[mistake] Ошибка
}: { review-change }.
review-turning-point = Здесь решилась партия.
review-authors-mark = Знак у хода поставил автор.
review-better = Лучше было { $best }.
review-better-line = Лучше было { $best } и далее { $rest }.
review-forced = { $notation } — единственный ход.
review-best = { $notation } — так сыграл бы и компьютер.
review-good = { $notation } — неплохой ход.
review-stands = Оценка за { side-genitive }: { $score }.
review-tally = { side-name }: { $mistakes } { $mistakes ->
    [one] ошибка
    [few] ошибки
   *[many] ошибок
}, { $blunders } { $blunders ->
    [one] зевок
    [few] зевка
   *[many] зевков
}{ $inaccuracies ->
    [0] {""}
    [one] , { $inaccuracies } неточность
    [few] , { $inaccuracies } неточности
   *[many] , { $inaccuracies } неточностей
}

## Тактика. В комбинации берут `$more` шашек и отдают `$fewer`.

tactic-more = { $more ->
    [2] две
    [3] три
    [4] четыре
    [5] пять
   *[other] { $more }
}
tactic-fewer = { $fewer ->
    [1] одну
    [2] две
    [3] три
    [4] четыре
   *[other] { $fewer }
}
tactic-pieces = { $more ->
    [1] шашку
    [few] { tactic-more } шашки
   *[many] { tactic-more } шашек
}
tactic-allows-shot = { $fewer ->
    [0] Ход теряет { tactic-pieces }
   *[other] Ход отдаёт { tactic-more } за { tactic-fewer }
}: { $line }.
tactic-misses-shot = { $fewer ->
    [0] Можно было выиграть { tactic-pieces }
   *[other] Можно было взять { tactic-more } за { tactic-fewer }
}.
tactic-ladder = лесенку в { $jumps } { $jumps ->
    [one] прыжок
    [few] прыжка
   *[many] прыжков
}
tactic-allows-ladder = Ход открывает сопернику { tactic-ladder }: { $line }.
tactic-copies = Повторять за белыми было уже нельзя: этот ход сразу проигрывает.
tactic-misses-ladder = Ход упускает { tactic-ladder }.

## Задачи

puzzle-win = { side-name } начинают и выигрывают.
puzzle-save = { side-name } начинают и спасают партию.
puzzle-ladder = Ход { side-genitive }. Найдите самую длинную лесенку: прыжки, которые продвинут шашку дальше всего к дому соперника.
puzzle-finish = { side-name } начинают и занимают дом за { $moves } { $moves ->
    [one] ход
    [few] хода
   *[many] ходов
}.
puzzle-improve = Ход { side-genitive }. Найдите ход лучше, чем в партии.

grade-easy = лёгкая
grade-medium = средняя
grade-hard = трудная

answer-wrong = Это не тот ход. Попробуйте ещё раз.
answer-right = Верно. Ответ соперника — { $reply }. Продолжайте.
answer-solved = Решено!
