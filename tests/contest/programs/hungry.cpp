// Touches MEGABYTES of memory, answers for one cell, and tells standard error of its own peak.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main() {
    volatile char *memory = (char *)malloc(MEGABYTES << 20);
    for (int place = 0; place < MEGABYTES << 20; place += 4096) memory[place] = 1;
    char line[200];
    FILE *status = fopen("/proc/self/status", "r");
    while (fgets(line, sizeof line, status))
        if (strstr(line, "VmHWM")) fputs(line, stderr);
    puts("myon");
}
