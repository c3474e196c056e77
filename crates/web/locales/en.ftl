### What the module refuses of its own accord. After `refusal-` comes the refusal's code.

refusal-bad-store = The stored game cannot be read ({ $cause }).
refusal-not-text = This is not a text file. Games are read from PDN files.
refusal-no-game = No game was found in this text.
refusal-too-deep = The variations are nested too deeply to be saved.
refusal-no-such-puzzle = There is no such puzzle.
refusal-puzzle-solved = This puzzle is solved already.
refusal-no-such-game = The file has no such game.
