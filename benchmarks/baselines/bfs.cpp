// Baseline for flip: breadth-first search over all 2^25 boards of 5x5, then one look-up each.
#include <cstdio>
#include <vector>

int main() {
    std::vector<int> moves;
    for (int top = 0; top < 5; top++)
        for (int bottom = top + 1; bottom <= 5; bottom++)
            for (int left = 0; left < 5; left++)
                for (int right = left + 1; right <= 5; right++) {
                    int move = 0;
                    for (int y = top; y < bottom; y++)
                        for (int x = left; x < right; x++) move |= 1 << (5 * y + x);
                    moves.push_back(move);
                }

    // Each level is read off the table in order, which is kinder to the cache than a queue.
    std::vector<signed char> distance(1 << 25, -1);
    distance[0] = 0;
    for (int depth = 0, unseen = (1 << 25) - 1; unseen; depth++)
        for (int board = 0; board < 1 << 25 && unseen; board++)
            if (distance[board] == depth)
                for (int move : moves)
                    if (distance[board ^ move] < 0) distance[board ^ move] = depth + 1, unseen--;

    for (int n; std::scanf("%d", &n) == 1 && n;) {
        int board = 0;
        for (int i = 0, cell; i < n * n && std::scanf("%d", &cell) == 1; i++)
            board |= cell << (5 * (i / n) + i % n);
        for (int i = 0; i < distance[board]; i++) std::fputs("myon", stdout);
        std::putchar('\n');
    }
}
