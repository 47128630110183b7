// Prints a re2c rule for every fixed spelling in the list of kinds.
#include <lltok/kinds.h>

#include <stdio.h>

int main(void) {
    for (size_t kind = 1; kind < lltok_kind_limit(LLTOK_EDITION_1); kind++) {
        const char *spelling = lltok_kind_spelling((lltok_kind)kind);
        if (spelling)
            printf("\"%s\" { TOKEN(%zu); }\n", spelling, kind);
    }
    return fflush(stdout) != 0;
}
