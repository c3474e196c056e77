## What the module refuses of its own accord. After `refusal-` comes the refusal's code.

refusal-bad-store = The stored game cannot be read ({ $cause }).
refusal-not-text = This is not a text file. Games are read from PDN files.
refusal-no-game = No game was found in this text.
refusal-too-deep = The variations are nested too deeply to be saved.
refusal-no-such-puzzle = There is no such puzzle.
refusal-puzzle-solved = This puzzle is solved already.
refusal-no-such-game = The file has no such game.

## The rule options that take a number

rule-repetitions-at = The game is drawn when the same position has come up { $number } times.
rule-quiet-plies-at = The game is drawn after { $number } { $number ->
    [one] move
   *[other] moves of both sides together
} with no capture and no man moved.
rule-leave-by-at = From the end of move { $number } on, a side with a man in its own home loses. If both have one, it is a draw.
rule-limit-at = After move { $number }, the side with more men in the goal wins. Equal counts draw.
rule-no-copying-at = Black may not draw by copying White: it loses if, after its move { $number }, each black man stands opposite a white one.

## Set-ups and records

setup-empty = The board is empty.
setup-no-pieces = { side-name } has no pieces.
unnamed-player = Player
unnamed-computer = Computer
