// Digital Addition as the contest set it: files, and any addition that fits, here a large one.
#include <cstdio>
#include <cstring>

// Bit r is row r of a digit: top, upper sides, middle, lower sides, bottom.
const int ACROSS[10] = {17, 0, 21, 21, 4, 21, 21, 1, 21, 21};
const int LEFT[10] = {10, 0, 8, 0, 2, 2, 10, 0, 10, 2};
const int RIGHT[10] = {10, 10, 2, 10, 10, 8, 8, 10, 10, 10};
int width, across[101], edge[102];
bool failed[101][2][256];
char lines[3][102];

int ink(const int* part, int a, int b, int c) { return part[a] | part[b] << 2 | part[c] << 4; }

bool fill(int column, int carry, int inked) {
    if (column == width) return !carry && inked == edge[column];
    if (failed[column][carry][inked]) return false;
    for (int a = 9; a >= 0; a--)
        for (int b = 9; b >= 0; b--)
            for (int in = 0; in < 2; in++) {
                int c = (a + b + in) % 10;
                if ((a + b + in) / 10 != carry || ink(ACROSS, a, b, c) != across[column]) continue;
                if ((inked | ink(LEFT, a, b, c)) != edge[column]) continue;
                if (!fill(column + 1, in, ink(RIGHT, a, b, c))) continue;
                lines[0][column] = '0' + a, lines[1][column] = '0' + b, lines[2][column] = '0' + c;
                return true;
            }
    failed[column][carry][inked] = true;
    return false;
}

int main() {
    FILE* in = freopen("digital.in", "r", stdin);
    FILE* out = freopen("digital.out", "w", stdout);
    if (!in || !out || scanf("%d", &width) != 1) return 0;
    for (int row = 0; row < 9; row++)
        for (int place = 0, value; place < width + row % 2 && scanf("%d", &value) == 1; place++)
            (row % 2 ? edge : across)[place] |= value << row;
    if (fill(0, 0, 0))
        printf("%s\n%s\n%s\n", lines[0], lines[1], lines[2]);
    else
        puts("NO");
}
