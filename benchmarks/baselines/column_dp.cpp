// Baseline for addition: dynamic programming over columns, with 32 states of carry and ink.
// For each summand in turn it marks the states that can finish, then picks digits going forward.
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

const std::string FONT[] = {"abcdef", "bc",     "abdeg", "abcdg",   "bcfg",
                            "acdfg",  "acdefg", "abc",   "abcdefg", "abcdfg"};

struct Column {
    int digit[3], carry_in, carry_out, left, inside, right;
};

// The ink of three stacked digits in one vertical file of segments, the top one as bit 0.
int ink(const int* digit, const std::string& names) {
    int bits = 0;
    for (int line = 0; line < 3; line++)
        for (size_t row = 0; row < names.size(); row++)
            if (FONT[digit[line]].find(names[row]) != std::string::npos) bits |= 1 << (line + row);
    return bits;
}

int main() {
    int width;
    if (std::scanf("%d", &width) != 1) return 1;
    std::vector<uint8_t> inside(width), edge(width + 1);
    for (int row = 0; row < 9; row++)
        for (int j = 0; j < width + row % 2; j++) {
            int c;
            while ((c = std::getchar()) != EOF && c < '0') {}
            (row % 2 ? edge : inside)[j] |= (c == '1') << row / 2;
        }

    std::vector<Column> columns[32];  // By their horizontal segments.
    for (int a = 0; a < 10; a++)
        for (int b = 0; b < 10; b++)
            for (int carry = 0; carry < 2; carry++) {
                int digit[] = {a, b, (a + b + carry) % 10};
                Column column = {{a, b, digit[2]}, carry, (a + b + carry) / 10,
                                 ink(digit, "fe"), ink(digit, "agd"), ink(digit, "bc")};
                columns[column.inside].push_back(column);
            }

    std::vector<std::string> lines(3, std::string(width, '?'));
    std::vector<uint32_t> live(width + 1);
    for (int line = 0; line < 2; line++) {
        // Calls visit(state, column, next state) for each step at j that can go on to the end.
        auto steps = [&](int j, auto visit) {
            for (const Column& c : columns[inside[j]]) {
                int next = 2 * c.right + c.carry_in;
                if (!(live[j + 1] >> next & 1) || (line && lines[0][j] != '0' + c.digit[0])) continue;
                for (int shared = 0; shared < 16; shared++)
                    if ((shared | c.left) == edge[j]) visit(2 * shared + c.carry_out, c, next);
            }
        };
        live[width] = 1u << 2 * edge[width];
        for (int j = width - 1; j >= 0; j--) {
            live[j] = 0;
            steps(j, [&](int state, const Column&, int) { live[j] |= 1u << state; });
        }
        if (!(live[0] & 1)) return std::puts("NO"), 0;
        uint32_t states = 1;
        for (int j = 0; j < width; j++) {
            uint32_t after[10] = {};
            steps(j, [&](int state, const Column& c, int next) {
                if (states >> state & 1) after[c.digit[line]] |= 1u << next;
            });
            int digit = 0;
            while (!after[digit]) digit++;
            lines[line][j] = '0' + digit, states = after[digit];
        }
    }
    for (int j = width - 1, carry = 0; j >= 0; j--, carry /= 10) {
        carry += lines[0][j] + lines[1][j] - 2 * '0';
        lines[2][j] = '0' + carry % 10;
    }
    for (const std::string& text : lines) std::puts(text.c_str());
}
