// A small bot for docs/daily.md. It walks to the nearest lambda, as if nothing
// ever fell, as many times as its argument says.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 256, CELLS = SIDE * SIDE }; // it sees only this corner of a larger mine
static const int step[] = {-1, 1, -SIDE, SIDE};
static char mine[CELLS], came[CELLS]; // came: the move into a cell, from 1
static int queue[CELLS];

static void print_way(int from, int to) {
    if (to == from) return;
    print_way(from, to - step[came[to] - 1]);
    putchar("LRUD"[came[to] - 1]);
}

// nearest returns the place of a goal, or 0 if none is in reach.
static int nearest(int robot, char goal) {
    memset(came, 0, sizeof came);
    queue[0] = robot;
    for (int head = 0, tail = 1; head < tail; head++)
        for (int move = 0; move < 4; move++) {
            int at = queue[head], to = at + step[move];
            if (came[to] || !mine[to] || (mine[to] != goal && !strchr(" .!", mine[to]))) continue;
            if (step[move] == SIDE && mine[at - SIDE] == '*') continue; // a rock would follow
            came[to] = move + 1;
            queue[tail++] = to;
            if (mine[to] == goal) return to;
        }
    return 0;
}

int main(int argc, char **argv) {
    int robot = 0;
    for (int c, x = 1, y = 1; (c = getchar()) != EOF && (c != '\n' || x > 1); x++) {
        if (c == '\n') x = 0, y++;
        else if (x < SIDE && y < SIDE - 1) mine[y * SIDE + x] = c;
    }
    while (robot < CELLS && mine[robot] != 'R') robot++;
    for (int goals = argc > 1 ? atoi(argv[1]) : 1; goals > 0 && robot < CELLS; goals--) {
        int goal = nearest(robot, memchr(mine, '\\', CELLS) ? '\\' : 'L');
        if (!goal) break;
        print_way(robot, goal);
        mine[robot] = ' ';
        mine[robot = goal] = 'R';
    }
    puts("A");
}
