// The textbook solution of flip: search all boards of each size first, then read.
// -DSTRIDE, -DFIVE and -DSTATE each add one mistake.
#include <cstdio>
#include <vector>

static std::vector<signed char> search(int n) {
    std::vector<int> moves;
    for (int top = 0; top < n; top++)
        for (int left = 0; left < n; left++)
            for (int bottom = top; bottom < n; bottom++)
                for (int right = left; right < n; right++) {
                    int move = 0;
                    for (int y = top; y <= bottom; y++)
                        for (int x = left; x <= right; x++) move |= 1 << (y * n + x);
                    moves.push_back(move);
                }
    std::vector<signed char> distance(1 << n * n, -1);
    distance[0] = 0;
    std::vector<int> reached = {0};
    for (size_t next = 0; next < reached.size() && reached.size() < distance.size(); next++)
        for (int move : moves) {
            int board = reached[next] ^ move;
            if (distance[board] < 0) {
                distance[board] = distance[reached[next]] + 1;
                reached.push_back(board);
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
