### Why something is refused. After `refusal-` comes the refusal's code.

## Moves

refusal-unreadable = "{ $text }" is not a move: write one like { $example }.
refusal-game-over = The game is over. { $outcome }
refusal-no-piece = There is no piece on { $square }.
refusal-wrong-side = It is { side-name }'s turn, and the piece on { $square } is { opponent-name }'s.
refusal-blocked = The piece on { $square } cannot move.
refusal-occupied = { $square } is not free.
refusal-out-of-reach = A piece cannot go from { $from } to { $to }: { $rule }.
refusal-nothing-to-jump = There is no { $needed ->
    [enemy] enemy piece
   *[any] man
} on { $square } to jump over.
refusal-backward = A man moves and captures forward only.
refusal-must-capture = A capture is compulsory: { $moves }.
refusal-must-continue = The capture must go on: { $moves }.
refusal-ends-on-crowning = The man is crowned on { $square }, and its move ends there.
refusal-ambiguous = That could be { $moves }: name every landing square.
refusal-ambiguous-letters = That could be { $moves }: type it in Latin letters.
refusal-step-in-chain = A move is one step or a chain of jumps, and the two do not mix.
refusal-back-to-origin = A man must end on another square than it started from.
refusal-must-leave-home = Must-leave: the last man may not stay at home while all the others are in the goal.
refusal-illegal = { $text } is not a legal move here.
refusal-in-line = Move { $number } of the list, "{ $text }": { $cause }

reach-diagonal-only = it steps one square diagonally, or jumps one piece
reach-jumped-twice = no piece is jumped twice
reach-never-diagonal = men move up, down, left and right, never diagonally
reach-no-jump = no single jump leads there
reach-several-jumps = that takes several jumps, so choose each landing square
reach-no-way = no step or chain of jumps leads there

## Other requests to a session

refusal-out-of-turn = It is { side-name }'s turn.
refusal-nothing-to-undo = There is no move of yours to take back.
refusal-nothing-to-redo = There is no move to redo.
refusal-no-such-move = The game has no such move.
refusal-no-draw-offer = No draw has been offered.
refusal-draw-already-offered = A draw has been offered already: play a move first.
refusal-nobody-stalls = Nobody is stalling at home.
refusal-rule-does-not-fit = A variation of this game goes on for too long to take the rule.

## A game by links

refusal-link-damaged = The link is damaged or cut short: ask for it again, and copy the whole of it.
refusal-link-newer = The link comes from a newer version: update, and open it again.
refusal-link-illegal = The link holds a game that breaks the rules.
refusal-link-too-long = A game by links has at most { $moves } moves a side.
refusal-bad-name = A name is one line of at most { $characters } characters.
refusal-move-first = Make your move first, and offer the draw with it.
refusal-nothing-unsent = Only what has not been sent can be taken back.
refusal-unfinished = Finish this game and send its link first.

## Squares, positions and rules

refusal-square-not-algebraic = There is no square "{ $text }": squares run from a1 to h8.
refusal-square-not-numbered = There is no square "{ $text }": squares run from 1 to 32.
refusal-square-light = { $square } is a light square, and checkers is played on the dark ones.
refusal-square-used-twice = Square { $square } is used twice.
refusal-too-many-pieces = { side-name } has { $count } pieces, and twelve is the most.
refusal-uncrowned = { side-name }'s man on { $square } is on its crowning row: write K{ $square } for a king.
refusal-wrong-army = { side-name } has { $count } { $count ->
    [one] man
   *[other] men
}, and needs { $needed }: one for each square of its home.
refusal-fen-no-side-to-move = A FEN starts with the side to move, W or B, and a colon, not with "{ $text }".
refusal-fen-missing-list = The FEN has no list of { side-name }'s pieces.
refusal-fen-repeated-field = The FEN has two { $field } fields.
refusal-fen-unknown-field = "{ $text }" is not a field of this game's FEN.
refusal-fen-bad-counter = The FEN's { $field } field needs a number from { $least } to 65535, not "{ $text }".
refusal-fen-backward-range = The range { $text } runs backwards.
refusal-rule-unknown = There is no rule option "{ $name }": the options are { $known }.
refusal-rule-bad-value = The rule option { $name } takes { $expected }, not "{ $value }".
takes-choice = { $others } or { $last }
takes-move-number = a move number from 1 to 10000, or off
takes-count = a number from { $least } to 65535, or off
takes-switch = on or off
refusal-rule-conflict = The rule option { $name } is given twice, with different values.

no-such-game = There is no game "{ $name }": the games are checkers and ugolki.
no-such-language = There is no language "{ $name }": the languages are en and ru.
no-such-clock = "{ $text }" is not a clock: give the minutes, and any seconds for each move, as in 5+3.

## Game records

record-bad-game = Game { $number }, line { $line }: { $cause }
record-move = { $text } is refused. { $cause }
record-other-variant = This is not American checkers or Ugolki.
record-unbalanced = A comment, variation or tag is not opened and closed as it should be.
record-setup-in-game = A new position is set up in mid-game.
record-too-large = The game is too large.
record-unreadable = The game cannot be read.
record-warning = Note, line { $line }: { $text }

remark-title = "{ $text }" is read as a title.
remark-tag-begins-game = a second { $tag } tag begins another game.
remark-repeated-tag = a second { $tag } tag is kept as a comment.
remark-star-ends-game = the * ends this game, and the next move begins one.
remark-move-after-result = { $text } follows the result, and is text.
remark-kept-as-comment = "{ $text }" is kept as a comment.
remark-brace-in-comment = this comment holds a {"{"}, so its own {"}"} may be missing.
remark-fen-in-comment = a FEN in a comment is not the game's start: give it a tag.
remark-variation-from-position = a variation from a position of its own is kept as a comment.
remark-refused-variation = a variation is kept as a comment, as { $text } is refused: { $cause }
remark-ambiguous-move = { $text } is ambiguous, and is read as { $read }: no other reading lets the game go on.
remark-named-move = { $text } stands in a sentence, and is read as only named.
remark-doubtful-move = { $text } stands in a sentence, and is read as { $reading ->
    [played] played
   *[named] only named
}, but the game fits another reading too: put comments in braces.
remark-two-results = the moves end in { $ended }, but the Result tag says { $tagged }.
remark-wrong-result = the result { $tagged } is not that of the last position. { $outcome }
remark-guessed-rules = no tag gives the rules, and the moves fit { $rules }: the game is read so.
remark-mirrored = the homes are at h1 and a8, so the game is mirrored to have White's at a1.
remark-result-reversed = the GameType tag has White open, so the result is turned round, as 1-0 is a win for Black in checkers.
remark-colours-swapped = the GameType tag has White open, so the colours are swapped, as Black opens in checkers.
