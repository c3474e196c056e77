refusal-bad-store = Сохранённую партию не удалось прочитать ({ $cause }).
refusal-not-text = Это не текстовый файл. Партии читаются из файлов PDN.
refusal-no-game = В этом тексте нет ни одной партии.
refusal-too-deep = Варианты вложены слишком глубоко, и их нельзя сохранить.
refusal-no-such-puzzle = Такой задачи нет.
refusal-puzzle-solved = Эта задача уже решена.
refusal-no-such-game = В файле нет такой партии.

rule-repetitions-at = Ничья, если одна и та же позиция возникла { $number } { $number ->
    [few] раза
   *[other] раз
}.
rule-quiet-plies-at = Ничья, если за { $number } { $number ->
    [one] ход
    [few] хода
   *[many] ходов
} обеих сторон вместе не было ни взятия, ни хода простой.
rule-leave-by-at = После { $number }-го хода проигрывает тот, у кого осталась шашка в своём доме. Если остались у обоих — ничья.
rule-limit-at = После { $number }-го хода побеждает тот, у кого больше шашек в доме соперника. Если поровну — ничья.
rule-no-copying-at = Чтобы чёрные не повторяли ходы белых ради ничьей: если после их { $number }-го хода позиция симметрична, они проигрывают.

setup-empty = На доске пусто.
setup-no-pieces = У { side-genitive } нет шашек.
unnamed-player = Игрок
unnamed-computer = Компьютер
