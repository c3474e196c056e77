/* A library with CheckerBoard's interface. It moves a lone king to and fro, and its status line
   tells what it was given. `set fault crash` and `set fault idle` make it misbehave. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char history[900], fault[32];

int enginecommand(const char *command, char *reply) {
    strcpy(reply, "?");
    return sscanf(command, "set gamehist %899[^\n]", history) == 1 ||
           sscanf(command, "set fault %31s", fault) == 1;
}

int getmove(int board[8][8], int colour, double seconds, char *status, int *play_now, int info,
            int more_info, void *move) {
    printf("half a line");
    fflush(stdout);
    sprintf(status, "[%s] info=%d inc=%d 500 kN/s", history, info, more_info & 0xffff);
    for (int x = 0; x < 8; x++)
        for (int y = 0; y < 8; y++)
            if (board[x][y] == (colour | 8)) {
                if (!strcmp(fault, "crash")) _exit(9);
                if (!strcmp(fault, "idle")) return 3;
                board[x ^ 1][y ^ 1] = board[x][y];
                board[x][y] = 0;
                return 0;
            }
    return 3;
}
