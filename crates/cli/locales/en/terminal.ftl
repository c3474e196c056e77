### What `board play` and `board review` say, beyond the messages of board-play.

error = error
warning = warning

## Both ways of playing

loaded = Loaded { $file }.
loaded-one-of-several = Loaded game { $number } of { $file }.
opening-is = Opening: { $opening }.
result-is = Result: { $result }
ballot-drawn = Ballot { $number } is drawn: { $moves }.
no-ballots = only checkers has ballots
puzzle-number = Puzzle { $number } of { $count }, { $grade }.
no-puzzles = There are no puzzles for this game in that file.
no-such-puzzle = The puzzles are numbered from 1 to { $count }.
list-summary = { $file } has { $games } { $games ->
    [one] game
   *[other] games
}.
list-bad-games = { $games } more cannot be read: `board replay` says why.
list-none-found = No game is found.
list-search = Type a name, an event or a number:
saved = Saved to { $file }.
interrupted = A game was left unfinished: { $title }, after { $moves } { $moves ->
    [one] move
   *[other] moves
}.
resumed = The game goes on where it was left.
put-aside = It will not be offered again, and stays in { $file }.
kept-finished = The finished game is kept in { $file }.
lots-give-you = The lots give you { side-name }.
lots-give-left = The lots give { side-name } to the player on the left.
took-back = Took back { $moves }.
took-back-resignation = The resignation is taken back.
took-back-end = The game goes on.
played-again = Played { $moves } again.
two-players-now = Two players now share the board.
you-now-play = You now play { side-name }, and the computer { opponent-name }.
level-now = The level is now { $level }.
teaching-on = Teaching is on.
teaching-off = Teaching is off.
play-it-again = Make the move again if you mean it.
position-set = The position is set up.
rule-adopted = New rule: leave home by move { $number }.
clock-set = The clocks are set to { $clock }, and start after the next move.
clock-off = The game has no clock now.
no-moves-to-review = There are no moves to review yet.
computers-turn = It is the computer's turn.
name-the-game = name the game too: checkers or ugolki
other-game-in-file = the file holds the other game: leave out the game's name
stdin-is-for-moves = standard input is for moves: load a game from a file

## Files and the engine

cannot-read = Cannot read { $file }.
cannot-write = Cannot write { $file }.
no-game-in-file = There is no game in { $file }.
no-such-game-in-file = There is no game { $number }: { $file } has { $count }.
other-kind-of-file = { $file } is not a file of games, and would be lost: write to another file.
old-file-kept = The old file had more in it, and is kept as { $file }.
remedy-encoding = If the file is text, name its encoding with --encoding.
remedy-force = Write to another file, or insist with --force.
not-a-file = { $file } is not a file: name one to save to.
is-the-input = { $file } is also the input, which would never end: write to another file.
io-not-found = There is no such file or folder.
io-denied = Permission is denied.
io-is-a-folder = That is a folder.
io-disk-full = The disk is full.
io-not-text = It is not text.
no-databases = { $folder } has no databases; `board endgames build` makes them.
bad-databases = The endgame databases cannot be read; `board endgames verify` says why.
bad-book = The file { $file } is missing, is damaged, or is no book for this game.
bad-threads = The search cannot have that many threads.
bad-table = There is not enough memory for a hash table of that size.
databases-passed-over = Going on without some of the endgame databases: { $cause }

## By line

which-game = Which game? Enter checkers, ugolki, or load FILE.
lines-welcome = { $title }. Enter a move such as { $example }, or help.
lines-help =
    moves, board, flip        show the legal moves, the board, or the board from the other side
    undo, redo, goto N        take a move back, play it again, or look at move N
    hint, analyse, review     show a good move, the best lines, or the mistakes of this game
    resign, draw              give up, or offer a draw, which a friend may accept or decline
    swap                      change sides with the computer
    computer white|black|off  give the computer a side, or none
    level beginner|easy|normal|hard|max
    clock 5+3|off, teach on|off, squares numbers|letters, lang en|ru
    fen [FEN]                 show the position, or start from another
    save FILE, load FILE
    resume                    go on with the game that was left unfinished
    games [WORDS], game N     list or search the games of that file, or open one
    next, back                step through a game, with its comments and variations
    puzzle [N]                solve the next puzzle, or number N
    new [checkers|ugolki], quit
lines-hint = Hint: { $notation }
lines-tallies = White (w): { $white }. Black (b): { $black }.
lines-clocks = Time left: White { $white }, Black { $black }.
lines-answer-offer = { opponent-name }, enter accept or decline.
lines-adopt-rule = Enter rule to play by it.
lines-choices = Enter one of these: { $choices }.
lines-name-a-file = Name a file too.
lines-name-a-move = Name the number of a move too.
lines-choose-game = Enter game and a number to read one, or games and some words to search.
lines-more-games = And { $games } more.
lines-no-such-game = The list has no game with that number.
lines-no-list = Load a file of several games first.
lines-how-to-read = Enter next or back to step through it, or a move to play on.
lines-next-puzzle = Enter puzzle for the next one.
lines-too-long = That line is longer than { $bytes } bytes, and is passed over.
lines-endless = a line is longer than { $bytes } bytes, and does not end
lines-how-to-resume = Enter resume to go on with it.
lines-none-kept = No game was left unfinished.

# The words of the commands and their values. The English ones always work too.
word-help = help
word-quit = quit exit
word-board = board
word-flip = flip
word-moves = moves
word-undo = undo
word-redo = redo
word-goto = goto
word-next = next
word-back = back
word-games = games
word-game = game
word-puzzle = puzzle puzzles
word-hint = hint
word-analyse = analyse analyze
word-review = review
word-resign = resign
word-draw = draw
word-accept = accept
word-decline = decline
word-swap = swap
word-computer = computer
word-level = level
word-clock = clock
word-teach = teach
word-squares = squares
word-lang = lang
word-rule = rule
word-fen = fen
word-save = save
word-load = load
word-resume = resume
word-new = new
word-white = white
word-black = black red
word-on = on
word-off = off
word-numbers = numbers
word-letters = letters
word-checkers = checkers
word-ugolki = ugolki corners

## The menu

menu-title = Checkers and Ugolki
menu-rules = Rules
menu-game = Game
menu-checkers = Checkers
menu-ugolki = Ugolki (Corners)
menu-opponent = Opponent
menu-opponent-help = Share this board with a friend, or play the computer. A child can beat Beginner, and Max is full strength. You can change your mind during the game.
menu-friend = A friend
menu-side = You move
menu-side-help = Black, also called Red, moves first in checkers, and White in Ugolki.
menu-first = First
menu-second = Second
menu-random = Draw lots
menu-lots = Who starts
menu-agreed = As we agree
menu-opening = Opening
menu-opening-help = In tournaments, the first three moves are drawn by lot from 156 ballots.
menu-free = Free
menu-ballot = Ballot
menu-clock = Clock
menu-clock-help = The minutes that each side has, and the seconds that it gains with each move. Whoever runs out of time loses.
menu-teaching = Teaching
menu-teaching-help = Short goals, a warning before a move that gives pieces away, and a note on the game at its end.
menu-language = Language
menu-language-help = Язык игры. The language of the game.
menu-squares = Squares
menu-squares-help = Checkers books number the dark squares, but letters work as well. The board follows what you type.
menu-no = No
menu-yes = Yes
menu-none = None
menu-draws = Draws
menu-play-on = Play on
menu-triangle = Triangle
menu-move = Move { $number }
menu-cannot-start = Cannot start

## Buttons

button-start = Start
button-next = Next
button-change = Change
button-puzzles = Puzzles
button-earlier-puzzle = Earlier puzzle
button-next-puzzle = Next puzzle
button-menu = Menu
button-variation = Variation
button-undo = Undo
button-redo = Redo
button-hint = Hint
button-analyse = Analyse
button-draw = Draw
button-resign = Resign
button-more = More
button-save = Save
button-open = Open
button-new = New
button-flip = Flip
button-review = Review
button-help = Help
button-quit = Quit
button-earlier-mistake = Earlier mistake
button-next-mistake = Next mistake
button-back = Back
button-on = On
button-play-on = Play on from here
button-end-review = End the review
button-close = Close
button-cancel = Cancel
button-no = No
button-yes-resign = Yes, resign
button-no-play-on = No, play on
button-yes-save = Yes, save it
button-back-to-game = Back to the game
button-yes-replace = Yes, replace it
button-yes-draw = Yes, a draw
button-yes-resume = Yes, go on
button-yes-rule = Yes, play by it
button-set-up = Set it up
button-copy = Copy this position

more-title = More
more-swap = Swap sides with the computer
more-friend = Seat a friend in place of the computer
more-computer = Seat the computer in place of a friend
more-level = Change the level, which is { $level }
more-teach = Switch teaching on
more-stop-teaching = Switch teaching off
more-letters = Name the squares a1 to h8
more-numbers = Number the squares 1 to 32
more-fen = Show or paste a position (FEN)
more-read = Read the game, with its comments and variations
more-earlier = Look at the move before, to play on from there

## The game screen

too-small = Please make this window larger: the board needs { $size }. Ctrl-C quits.
screen-welcome = Click a piece and then where it should go. Or use the arrow keys and Enter, or type a move such as { $example }.
player-you = You
player-computer = Computer ({ $level })
your-move = Your move, { side-name }.
your-move-and-capture = Your move, { side-name }: you must capture.
thinking = The computer is thinking
well-done = Well done!
looking-back = Enter, or a move, plays on from here. End goes back to the game.
stalling = { side-name } is stalling at home: press !
walled-in = { side-name } is walled in at home: press !
try-again = Enter lets the computer try again.
choose-destination = Choose where the piece on { $square } goes. Esc puts it down.
choose-or-stop = Jump on, or choose { $square } again to stop there.
choose-next-capture = The capture must go on: choose the next square.
looking-for-hint = Looking for a good move...
screen-hint = Hint: try { $notation }.
analysis-starting = Analysing...
analysis-depth = For { side-name }, depth { $depth }
analysis-win = wins in { $plies }
analysis-loss = loses in { $plies }
copied = The position is copied, if this terminal allows that.
controls =
    Mouse     Click a piece and then its square, or drag it there.
    Keys      Arrows move the frame, and Tab skips to the next choice.
    {"          "}Enter chooses. Backspace goes a hop back. Esc lets go.
    Typing    Type a whole move, or one square, and then Enter.
    History   PgUp, PgDn or a click in the list goes to any move.

    >  <  the piece in hand     ()    where it can go
    !  !  must capture          *  *  the hint
    ··    the last move         ><    a piece that was taken

ask-resign = Does { side-name } give up this game?
ask-draw = { draw-offered } Does { opponent-name } agree?
ask-stall-title = Stalling
ask-resume-title = Unfinished game
ask-resume = Go on with it?
ask-leave-title = Leave this game
ask-leave = Do you want to save it first?
ask-save-title = Save the game
ask-save = Type a name, or keep this one.
ask-replace = { $file } is already there. Replace it?
ask-open-title = Open a game
ask-open = Choose a game from this folder, or type the name of a PDN file.
ask-open-none = This folder has no saved games. Type the name of a PDN file.
ask-fen-title = Position
ask-fen = Paste or type another FEN to start from there.
notice-title = Note
field-file = File:

## Review

reviewing = Reviewing
reviewing-the-game = Reviewing the game...
review-game = Game { $number }: { $title }
review-no-moves = game { $number } has no moves to review: `board analyse` judges a position
review-wrote = Wrote the annotated game to { $file }
review-more-games = The file holds more games: choose one with --game N.
review-no-mistake = The engine found no mistake.
review-chart-wins = { side-name } wins
review-chart-even = even
review-chart-move = move
review-errors = { $count } { $count ->
    [one] error
   *[other] errors
}
