#include <stdio.h>

int main(void) {
    static char screen[256][256];
    int top, left, bottom, right, ink = 0;
    while (getchar() > '\n') {} // Skip the header.
    while (scanf("%d,%d,%d,%d", &top, &left, &bottom, &right) == 4)
        for (int y = top; y < bottom && y < 256; y++)
            for (int x = left; x < right && x < 256; x++)
                ink += (screen[y][x] ^= 1) ? 1 : -1;
    printf("%d pixels are black\n", ink);
}
