// Writes each file that LLVM accepts as `opt -S` would, many times as fast as starting `opt` for
// each: reprint FOLDER FILE... A file's path, with `~` for each slash, is its name in the folder.
#include "peers/llvm_parser.h"
#include "support/must.h"
#include "tests/support/files.h"

#include <sys/wait.h>
#include <unistd.h>

static void reprint(const char *folder, const char *path) {
    struct buffer file = read_file(path), name = {0};
    close(STDERR_FILENO); // LLVM's remarks on what it upgrades or refuses.
    const char *text = llvm_reprint(file.data, file.size, false);
    if (!text)
        return;
    put_string(&name, folder);
    put_string(&name, "/");
    for (; *path; path++)
        put(&name, *path == '/' ? "~" : path, 1);
    FILE *out = fopen(as_string(&name), "w");
    if (!out || fputs(text, out) < 0 || fclose(out) != 0)
        _exit(EXIT_TROUBLE);
    buffer_free(&name);
}

/// A process for each file survives LLVM's aborts, and frees all memory.
int main(int argc, char **argv) {
    require(argc > 1, "usage: reprint FOLDER FILE...");
    for (int i = 2; i < argc; i++) {
        pid_t child = fork();
        if (child == 0) {
            reprint(argv[1], argv[i]);
            _exit(EXIT_SUCCESS);
        }
        int status = 0;
        require(child > 0 && waitpid(child, &status, 0) == child, "forking");
        require(!WIFEXITED(status) || WEXITSTATUS(status) != EXIT_TROUBLE, "writing");
    }
    return EXIT_SUCCESS;
}
