### Reviews and puzzles.

## Reviews. `$judgement` is inaccuracy, mistake or blunder.

review-change = { side-name } goes from { $before } to { $after }
review-fault = { $notation } is { $judgement ->
    [blunder] a blunder
    [inaccuracy] an inaccuracy
   *[mistake] a mistake
}: { review-change }.
review-comment = { $judgement ->
    [blunder] A blunder
    [inaccuracy] An inaccuracy
   *[mistake] A mistake
}: { review-change }.
review-turning-point = The game turned here.
review-authors-mark = The move's mark is the author's.
review-better = Better was { $best }.
review-better-line = Better was { $best }, and then { $rest }.
review-forced = { $notation } was the only move.
review-best = { $notation } is the computer's choice too.
review-good = { $notation } is a fair move.
review-stands = { side-name } stands at { $score }.
review-tally = { side-name }: { $mistakes } { $mistakes ->
    [one] mistake
   *[other] mistakes
}, { $blunders } { $blunders ->
    [one] blunder
   *[other] blunders
}{ $inaccuracies ->
    [0] {""}
    [one] , 1 inaccuracy
   *[other] , { $inaccuracies } inaccuracies
}

## Tactics. A shot takes `$more` pieces for `$fewer`.

tactic-more = { $more ->
    [2] two
    [3] three
    [4] four
    [5] five
   *[other] { $more }
}
tactic-fewer = { $fewer ->
    [1] one
    [2] two
    [3] three
    [4] four
   *[other] { $fewer }
}
tactic-pieces = { $more ->
    [1] a piece
   *[other] { tactic-more } pieces
}
tactic-allows-shot = { $fewer ->
    [0] It loses { tactic-pieces }
   *[other] It gives { tactic-more } for { tactic-fewer }
}: { $line }.
tactic-misses-shot = { $fewer ->
    [0] It misses the win of { tactic-pieces }
   *[other] It misses a shot of { tactic-more } for { tactic-fewer }
}.
tactic-allows-ladder = It allows a ladder of { $jumps } jumps: { $line }.
tactic-copies = It copies White once too often, which loses at once.
tactic-misses-ladder = It misses a ladder of { $jumps } jumps.

## Puzzles

puzzle-win = { side-name } to move and win.
puzzle-save = { side-name } to move and save the game.
puzzle-ladder = { side-name } to move. Find the longest ladder: the jumps that take a man furthest towards the goal.
puzzle-finish = { side-name } to move and fill the goal in { $moves } { $moves ->
    [one] move
   *[other] moves
}.
puzzle-improve = { side-name } to move. Find a better move than the game's.

grade-easy = easy
grade-medium = medium
grade-hard = hard

answer-wrong = That is not the move. Try again.
answer-right = Right. The reply is { $reply }: go on.
answer-solved = Solved!
