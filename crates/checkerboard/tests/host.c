/* Loads the engine as CheckerBoard does, and plays whole games through it. It has rules of its own,
 * and accepts a move only if the board is what one of its legal moves gives.
 *
 * Usage: host LIBRARY, in a folder that has an empty `engines` folder. It becomes the user's too. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define CALL __stdcall
#define load(path) ((void *)LoadLibraryA(path))
#define find(library, name) ((void *)GetProcAddress(library, name))
#define unload(library) FreeLibrary(library)
#define pause_ms(ms) Sleep(ms)
#define set_user_folder(path) SetEnvironmentVariableA("APPDATA", path)
#else
#include <dirent.h>
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>
#define CALL
#define load(path) dlopen(path, RTLD_NOW)
#define find(library, name) dlsym(library, name)
#define unload(library) dlclose(library)
#define pause_ms(ms) usleep(1000 * (ms))
#define set_user_folder(path) setenv("XDG_CONFIG_HOME", path, 1)
#endif

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

enum { WHITE = 1, BLACK = 2, MAN = 4, KING = 8 };
enum { DRAW, WIN, LOSS, UNKNOWN };
enum { REPLY = 250, STATUS = 1024, GUARD = 64, MOST_PLIES = 200 };

typedef struct { int at[8][8]; } Board;

static int(CALL *getmove)(int[8][8], int, double, char *, int *, int, int, void *);
static int(CALL *enginecommand)(const char *, char *);
static void *library;

static void open_engine(const char *path) {
    CHECK((library = load(path)));
    CHECK((*(void **)&getmove = find(library, "getmove")));
    CHECK((*(void **)&enginecommand = find(library, "enginecommand")));
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    CHECK(file && fputs(text, file) >= 0 && !fclose(file));
}

static int file_has(const char *path, const char *text) {
    char stored[4096] = "";
    FILE *file = fopen(path, "rb");
    CHECK(file && fread(stored, 1, sizeof stored - 1, file) && !fclose(file));
    return strstr(stored, text) != NULL;
}

/* Buffers */

static void check_text(const char *buffer, int size) {
    CHECK(memchr(buffer, 0, size));
    for (int i = size; i < size + GUARD; i++) CHECK(buffer[i] == '#');
}

static const char *ask(const char *command, int is_handled) {
    static char reply[REPLY + GUARD];
    memset(reply, '#', sizeof reply);
    CHECK(enginecommand(command, reply) == is_handled);
    check_text(reply, REPLY);
    return reply;
}

/* Rules */

static int *square(Board *board, int number) {
    int y = (number - 1) / 4;
    return &board->at[2 * (3 - (number - 1) % 4) + y % 2][y];
}

static int is_inside(int x, int y) { return x >= 0 && x < 8 && y >= 0 && y < 8; }

static int may_go(int piece, int dy) { return piece & KING || dy == (piece & BLACK ? 1 : -1); }

static Board moved(Board board, int x, int y, int to_x, int to_y) {
    int piece = board.at[x][y];
    int is_crowned = to_y == (piece & BLACK ? 7 : 0);
    board.at[x][y] = 0;
    board.at[to_x][to_y] = is_crowned ? (piece & ~MAN) | KING : piece;
    return board;
}

typedef struct { Board after[256]; int count; } Moves;

static int add_captures(Moves *moves, Board board, int x, int y) {
    int piece = board.at[x][y], found = 0;
    for (int dx = -1; dx <= 1; dx += 2)
        for (int dy = -1; dy <= 1; dy += 2) {
            int to_x = x + 2 * dx, to_y = y + 2 * dy;
            if (!may_go(piece, dy) || !is_inside(to_x, to_y) || board.at[to_x][to_y]) continue;
            if (!(board.at[x + dx][y + dy] & ~piece & (WHITE | BLACK))) continue;
            Board next = moved(board, x, y, to_x, to_y);
            next.at[x + dx][y + dy] = 0;
            if (next.at[to_x][to_y] != piece || !add_captures(moves, next, to_x, to_y))
                moves->after[moves->count++] = next;
            found = 1;
        }
    return found;
}

static void list_moves(Moves *moves, Board board, int colour) {
    moves->count = 0;
    for (int cell = 0; cell < 64; cell++)
        if (board.at[cell / 8][cell % 8] & colour) add_captures(moves, board, cell / 8, cell % 8);
    if (moves->count) return;
    for (int cell = 0; cell < 64 * 4; cell++) {
        int x = cell / 32, y = cell / 4 % 8, dx = cell & 1 ? 1 : -1, dy = cell & 2 ? 1 : -1;
        int piece = board.at[x][y];
        if (piece & colour && may_go(piece, dy) && is_inside(x + dx, y + dy) && !board.at[x + dx][y + dy])
            moves->after[moves->count++] = moved(board, x, y, x + dx, y + dy);
    }
}

static Board start(void) {
    Board board = {0};
    for (int n = 1; n <= 12; n++) *square(&board, n) = BLACK | MAN, *square(&board, 33 - n) = WHITE | MAN;
    return board;
}

/* A move, on a thread of its own */

typedef struct {
    Board board;
    int colour, info, more_info, result;
    double seconds;
    int play_now;
    char status[STATUS + GUARD];
} Turn;

static void think(Turn *turn) {
    turn->result = getmove(turn->board.at, turn->colour, turn->seconds, turn->status,
                           &turn->play_now, turn->info, turn->more_info, NULL);
}

static void interrupt(Turn *turn) {
    pause_ms(300);
    CHECK(!strcmp(ask("get gametype", 1), "21"));
    __atomic_store_n(&turn->play_now, 1, __ATOMIC_RELAXED);
}

#ifdef _WIN32
static DWORD WINAPI run(void *turn) { return think(turn), 0; }

static void think_on_a_thread(Turn *turn, int interrupts) {
    HANDLE thread = CreateThread(NULL, 8000000, run, turn, 0, NULL);
    if (interrupts) interrupt(turn);
    CHECK(WaitForSingleObject(thread, INFINITE) == WAIT_OBJECT_0 && CloseHandle(thread));
}
#else
static void *run(void *turn) { return think(turn), NULL; }

static int count_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;
    for (struct dirent *task; (task = readdir(tasks));) count += task->d_name[0] != '.';
    return closedir(tasks), count;
}

static void think_on_a_thread(Turn *turn, int interrupts) {
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, run, turn));
    if (interrupts) interrupt(turn);
    CHECK(!pthread_join(thread, NULL));
    /* The kernel lists a joined thread for a moment longer. */
    for (int wait = 0; wait < 1000 && count_threads() > 1; wait++) pause_ms(1);
    CHECK(count_threads() == 1);
}
#endif

/* Has the engine make a legal move. */
static void play(Turn *turn, int interrupts) {
    static Moves moves;
    list_moves(&moves, turn->board, turn->colour);
    memset(turn->status, '#', sizeof turn->status);
    turn->play_now = 0;
    think_on_a_thread(turn, interrupts);
    check_text(turn->status, STATUS);
    CHECK(!strpbrk(turn->status, "{}") && turn->result >= DRAW && turn->result <= UNKNOWN);
    int is_legal = 0;
    for (int i = 0; i < moves.count; i++) is_legal |= !memcmp(&moves.after[i], &turn->board, sizeof(Board));
    CHECK(is_legal);
    turn->colour ^= WHITE | BLACK;
}

/* Games */

static void begin_history(char *history, Board board, int colour) {
    history += sprintf(history, "set gamehist %c", colour == WHITE ? 'W' : 'B');
    for (int side = WHITE; side <= BLACK; side++) {
        const char *comma = "";
        history += sprintf(history, ":%c", side == WHITE ? 'W' : 'B');
        for (int n = 1; n <= 32; n++) {
            int piece = *square(&board, n);
            if (piece & side) history += sprintf(history, "%s%s%d", comma, piece & KING ? "K" : "", n), comma = ",";
        }
    }
}

static void extend_history(char *history, Board before, Board after, int colour) {
    int from = 0, to = 0, changes = 0;
    for (int n = 1; n <= 32; n++)
        if (*square(&before, n) != *square(&after, n)) changes++, *(*square(&after, n) ? &to : &from) = n;
    if (changes == 2 && to && *square(&before, from) & KING)
        sprintf(history + strlen(history), " %d-%d", from, to);
    else
        begin_history(history, after, colour);
}

/* The engine plays `sides`, and a random mover the rest. Returns the loser, or 0. */
static int play_game(Turn turn, int sides) {
    static Moves moves;
    char history[4096];
    begin_history(history, turn.board, turn.colour);
    for (int ply = 0; ply < MOST_PLIES; ply++) {
        Board before = turn.board;
        list_moves(&moves, before, turn.colour);
        if (!moves.count) return turn.colour;
        if (turn.colour & sides) {
            ask(history, 1);
            play(&turn, 0);
            if (turn.result == DRAW) return 0;
        } else {
            turn.board = moves.after[rand() % moves.count];
            turn.colour ^= WHITE | BLACK;
        }
        extend_history(history, before, turn.board, turn.colour);
    }
    return 0;
}

static void check_commands(void) {
    char long_path[2000] = "set dbpath ";
    CHECK(!strncmp(ask("name", 1), "board ", 6) && *ask("about", 1) && !*ask("help", 1));
    CHECK(!strcmp(ask("get movelist B:W1:B", 0), "?") && !strcmp(ask("get dbmbytes", 1), "256"));
    CHECK(!strcmp(ask("", 0), "?") && !strcmp(ask(NULL, 0), "?") && !strcmp(ask("\xff\xfe", 0), "?"));
    CHECK(atoi(ask("get cpus", 1)) >= 1 && strstr(ask("staticevaluation B:W21,22:B1", 1), "Black stands at -"));
    CHECK(strstr(ask("set hashsize -5", 1), "from 1 to") && !strcmp(ask("get hashsize", 1), "64"));
    memset(long_path + strlen(long_path), 'x', 1500);
    ask(long_path, 1);
    CHECK(strlen(ask("get dbpath", 1)) == REPLY - 1);
    ask("set dbpath", 1);
    ask("set hashsize 4", 1);
}

static void check_single_moves(const char *path) {
    Turn turn = {.board = start(), .colour = BLACK, .seconds = 1e6};
    play(&turn, 0);
    CHECK(strstr(turn.status, "book move") && turn.result == UNKNOWN);

    ask("set bookfile missing.book", 1);
    ask("set searchthreads 3", 1);
    play(&turn, 1);
    CHECK(strstr(turn.status, "missing.book") && turn.result == UNKNOWN);

    /* A bare name means the library's folder. */
    char book[4096];
    const char *slash = strrchr(path, '/');
    snprintf(book, sizeof book, "%.*sbrowsed.book", slash ? (int)(slash + 1 - path) : 0, path);
    write_file(book, "no book");
    ask("set bookfile browsed.book", 1);
    turn.seconds = 0.01;
    play(&turn, 0);
    CHECK(strstr(turn.status, "browsed.book: it is not an opening book"));
    ask("set bookfile", 1);

    ask("set dbpath engines", 1);
    play(&turn, 0);
    CHECK(strstr(turn.status, "engines has no databases"));
    ask("set dbpath nowhere", 1);
    play(&turn, 0);
    CHECK(strstr(turn.status, "cannot read nowhere"));
    ask("set enable_wld 0", 1);
    play(&turn, 0);
    CHECK(!strstr(turn.status, "Warning"));

    /* Two kings beat one. */
    turn = (Turn){.colour = BLACK, .seconds = 1e6};
    *square(&turn.board, 32) = WHITE | KING, *square(&turn.board, 23) = *square(&turn.board, 19) = BLACK | KING;
    play(&turn, 0);
    CHECK(turn.result == WIN);

    Board broken = turn.board;
    *square(&broken, 1) = 99;
    turn.board = broken;
    think(&turn);
    CHECK(turn.result == UNKNOWN && strstr(turn.status, "no piece") && !memcmp(&turn.board, &broken, sizeof broken));
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    set_user_folder("user");
    write_file("engines/board_engine.ini", "\xef\xbb\xbfmax_dbpieces=6");
    open_engine(arguments[1]);
    CHECK(!strcmp(ask("get max_dbpieces", 1), "6"));
    check_commands();
    check_single_moves(arguments[1]);

    Turn fixed_time = {.board = start(), .colour = BLACK, .seconds = 0.02};
    Turn clock = {.board = start(), .colour = BLACK, .info = 1 << 2, .more_info = 400 << 16 | 5};
    CHECK(play_game(fixed_time, BLACK) == WHITE);
    ask("set searchthreads 1", 1);
    ask("set book 0", 1);
    CHECK(play_game(clock, WHITE) == BLACK);
    ask("set allscores 1", 1);
    play_game(fixed_time, WHITE | BLACK);

    unload(library);
    CHECK(file_has("user/board/board_engine.ini", "hashsize=4") && !file_has("engines/board_engine.ini", "hashsize"));
    CHECK(file_has("user/board/board_engine.ini", "max_dbpieces=6"));
    open_engine(arguments[1]);
    CHECK(!strcmp(ask("get hashsize", 1), "4"));
    puts("Three games were played, and every move was legal.");
    return 0;
}
