refusal-bad-store = Сохранённую партию не удалось прочитать ({ $cause }).
refusal-not-text = Это не текстовый файл. Партии читаются из файлов PDN.
refusal-no-game = В этом тексте нет ни одной партии.
refusal-too-deep = Варианты вложены слишком глубоко, и их нельзя сохранить.
refusal-no-such-puzzle = Такой задачи нет.
refusal-puzzle-solved = Эта задача уже решена.
refusal-no-such-game = В файле нет такой партии.
