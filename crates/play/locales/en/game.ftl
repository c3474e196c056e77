### The games, their rules, their state and their lessons.

language-name = English
or = or
and = and

## Sides. `$side` is white or black. Other languages add the cases that they need.

side-name = { $side ->
    [white] White
   *[black] Black
}
opponent-name = { $side ->
    [white] Black
   *[black] White
}

## Games and rules

title-checkers = Checkers
title-ugolki = Ugolki
how-to-play-checkers = Take or block all of the other side's pieces. Black, also called Red, moves first. A man steps diagonally forward, and captures by jumping. If you can capture you must, for as long as that piece can go on. On the far row a man becomes a king, which also goes backwards.
how-to-play-ugolki = Be the first to fill the opposite corner with your men. A man steps to the next square, or jumps over a man of either colour, and may go on jumping. Nothing is captured. Men go diagonally only if you chose that rule.

rule-repetitions = Repetition
rule-repetitions-help = The game is drawn when the same position comes up for the third time.
rule-quiet-plies = No progress
rule-quiet-plies-help = The game is drawn after 40 moves each with no capture and no man moved.
rule-home = Home
rule-home-help = The corner that each side starts in. 3x4 lies along the near edge, and 4x3 along the side. The triangle has 10 men, and 2x2 makes a short game for small children.
rule-diagonal = Diagonals
rule-diagonal-help = Steps and jumps may also go diagonally.
rule-must-leave = Must leave
rule-must-leave-help = Against stalling: your last man may not wait at home while all the others are in the goal.
rule-equalize = Equal moves
rule-equalize-help = When White fills the goal, Black has one more move, and draws by filling the other.
rule-leave-by = Leave home by
rule-leave-by-help = From this move on, a side with a man in its own home loses. If both have one, it is a draw.
rule-limit = Move limit
rule-limit-help = After so many moves, the side with more men in the goal wins. Equal counts draw.
rule-no-copying = No copying
rule-no-copying-help = Against drawing by copying White: Black loses if, after its move with this number, each black man stands opposite a white one.
rule-blockade = Blockade
rule-blockade-help = Staying at home does not help: a goal is filled once it has no empty square, and at least one man has arrived in it.

level-beginner = beginner
level-easy = easy
level-normal = normal
level-hard = hard
level-max = max

## The state of a game

to-move = { side-name } to move.
to-move-and-capture = { side-name } to move, and must capture.
played = { side-name } played { $notation }.
tally-men = { $men } { $men ->
    [one] man
   *[other] men
}
tally-pieces = { tally-men }, { $kings } { $kings ->
    [one] king
   *[other] kings
}
tally-race = { $arrived } of { $men } arrived
deadline-leave-home = Leave home by move { $number }!
deadline-last-move = The game ends after move { $number }.
deadline-stop-copying = Copying White at move { $number } loses the game!
deadline-losing-copy = Last warning: { $notation } copies White, and loses!
stall = { side-name } is stalling at home, and nobody can finish until those men leave. { stall-rule }
stall-walled-in = { side-name } is walled in at home, so nobody can finish. { stall-rule }
stall-rule = A rule can end that: whoever is still at home after move { $number } loses.
draw-offered = { side-name } offers a draw.
draw-declined = { side-name } declines the draw.
ballot = ballot { $number }
ballot-barred = { ballot } (barred)
book-basic-rules = the basic rules
book-rules = "{ $list }"
book-other-rules = The book is for { $found }, not for { $wanted }.

score-win = win in { score-plies }
score-loss = loss in { score-plies }
score-draw = draw
score-plies = { $plies } { $plies ->
    [one] ply
   *[other] plies
}

## The end. `$side` is the winner.

win-no-pieces = { side-name } wins: { opponent-name } has no pieces left.
win-no-moves = { side-name } wins: { opponent-name } has no legal move.
win-goal-filled = { side-name } wins: the goal is filled.
win-by = { side-name } wins, by { $moves } { $moves ->
    [one] move
   *[other] moves
}.
win-by-between = { side-name } wins, by { $least } to { $most } moves.
win-by-at-least = { side-name } wins, by at least { $least } { $least ->
    [one] move
   *[other] moves
}.
win-copied = { side-name } wins: { opponent-name } copied { side-name }'s moves.
win-stayed-home = { side-name } wins: { opponent-name } has a man at home after the deadline.
win-move-limit = { side-name } wins: more men have arrived at the move limit.
win-resignation = { side-name } wins: { opponent-name } resigned.
win-timeout = { side-name } wins: { opponent-name } ran out of time.
win-other = { side-name } wins.
draw-repetition = Draw: the position was repeated.
draw-no-progress = Draw: too many moves with no capture and no man moved.
draw-goal-filled = Draw: both goals are filled.
draw-stayed-home = Draw: both sides have a man at home after the deadline.
draw-move-limit = Draw: equally many men have arrived at the move limit.
draw-agreement = Draw by agreement.
draw-other = Draw.

## Teaching

goal-bring-out = Goal: bring one man out.
goal-chain = Goal: make a chain of two jumps.
goal-capture = Goal: capture a piece by jumping over it.
goal-crown = Goal: reach the far row, and get a king.
goal-arrive = Goal: bring one man into the far corner.
goal-empty-home = Goal: bring all of your men out of your home.
praise-bring-out = Good, your first man is out!
praise-chain = A chain of jumps, well done!
praise-capture = Your first capture!
praise-crown = You have a king!
praise-arrive = Your first man has arrived!
praise-empty-home = All of your men are on their way!
gift = Careful: after this move comes { $reply }, and you lose { $pieces ->
    [one] a piece
   *[other] { $pieces } pieces
}.
closing-best-jump = Best jump: { side-name }'s { $route } at move { $number }{ $jumps ->
    [one] {""}
   *[other] , a chain of { $jumps }
}.
closing-last-arrival = Last to arrive: { side-name }'s man from { $from }, on { $to } after { $moves } { $moves ->
    [one] move
   *[other] moves
}.
