// The textbook solution of flip: search all boards of each size first, then read.
// -DSTRIDE, -DFIVE and -DSTATE each add one mistake.
#include <algorithm>
#include <cstdio>
#include <vector>

// Some shortest answer ends a flip at the last 1, so each board follows from smaller ones.
static std::vector<signed char> search(int n) {
    std::vector<signed char> distance(1 << n * n);
    for (int cell = 0; cell < n * n; cell++) {
        std::vector<int> moves;
        for (int top = 0; top <= cell / n; top++)
            for (int left = 0; left <= cell % n; left++) {
                int move = 0;
                for (int y = top; y <= cell / n; y++)
                    for (int x = left; x <= cell % n; x++) move |= 1 << (y * n + x);
                moves.push_back(move);
            }
        for (int board = 1 << cell; board < 2 << cell; board++) {
            signed char best = 99;
            for (int move : moves) best = std::min(best, distance[board ^ move]);
            distance[board] = best + 1;
        }
    }
    return distance;
}

int main() {
    std::vector<signed char> distance[6];
    for (int n = 1; n <= 5; n++) distance[n] = search(n);
    int board = 0;
    for (int n; scanf("%d", &n) == 1 && n;) {
#ifdef STATE
        board &= (1 << n * n) - 1;
#else
        board = 0;
#endif
        for (int y = 0; y < n; y++)
            for (int x = 0; x < n; x++) {
                int cell;
                if (scanf("%d", &cell) != 1) return 1;
#ifdef STRIDE
                board |= cell << (y * 5 + x) % (n * n);
#else
                board |= cell << (y * n + x);
#endif
            }
        int flips = distance[n][board];
#ifdef FIVE
        if (n == 5 && flips > 5) flips = 5;
#endif
        while (flips-- > 0) printf("myon");
        puts("");
    }
}
