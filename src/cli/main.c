// lltok COMMAND [FLAGS] INPUT...
#include "cli/flags/flags.h"
#include "cli/readers/inputs.h"
#include "cli/system/descriptors.h"

#include <locale.h>
#include <signal.h>

static const struct command *const COMMANDS[] = {
#define COMMAND(name) &name##_command,
#include "cli/commands.def"
#undef COMMAND
};

static void print_help(FILE *out) {
    fputs("Usage: lltok COMMAND [FLAGS] INPUT...\n"
          "A SIMD tokenizer for textual LLVM IR.\n\nCommands:\n",
          out);
    static const char *const HEADINGS[AUDIENCE_COUNT] = {
        "To search and read IR", "To measure a corpus and train on it", "To build tools"};
    for (enum audience audience = 0; audience < AUDIENCE_COUNT; audience++) {
        fprintf(out, " %s:\n", HEADINGS[audience]);
        for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
            if (COMMANDS[i]->audience == audience)
                fprintf(out, "  %-13s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    }
    fputs("\nAn input is a file, a folder, an archive, or - for standard input. It may be "
          "compressed\n"
          "or bitcode. The exit status is 0 on success, 1 for findings and 2 for trouble.\n\n"
          "Examples:\n"
          "  lltok stats corpus.tar.zst\n"
          "  clang -S -emit-llvm -o - a.c | lltok dump -\n"
          "  lltok dump --help      the flags of one command\n"
          "  lltok --version        the version, and the kernels that this machine runs\n",
          out);
}

static void print_version(FILE *out) {
    fprintf(out, "lltok %s\nkernels:", lltok_version());
    for (size_t i = 0; lltok_kernel_name(i); i++)
        fprintf(out, " %s", lltok_kernel_name(i));
    fputc('\n', out);
}

static int print(void (*printer)(FILE *)) {
    output_open(NULL);
    printer(stdout);
    output_close(true);
    return EXIT_SUCCESS;
}

static int run(const struct command *command, int count, const char **arguments) {
    static struct invocation invocation; // Where a leak checker sees it, if the command gives up.
    invocation = parse_flags(command, count, arguments);
    // The script that pip installs sets this, if its Python has pyarrow.
    const char *python = getenv("LLTOK_PYTHON");
    invocation.parquet.python = python && *python ? python : NULL;
    invocation.job.inputs.wants_parquet = invocation.parquet.python;
    invocation.job.inputs.output = output_open(command->writes_folder ? NULL : invocation.output);
    if (invocation.job.inputs.llvm_dis && strchr(invocation.job.inputs.llvm_dis, '/'))
        refuse_if_output(invocation.job.inputs.llvm_dis);
    int status = command->run(&invocation);
    status = status_of_results() > status ? status_of_results() : status;
    wanted_names_free(invocation.names);
    wanted_names_free(invocation.functions);
    output_close(status != EXIT_TROUBLE);
    return status;
}

int main(int argc, char **argv) {
    reserve_standard_descriptors();
    // Output and the names in archives are UTF-8, whatever the user's locale.
    setlocale(LC_CTYPE, "C.UTF-8");
    signal(SIGXFSZ, SIG_IGN); // A file over `ulimit -f` is a failed write like any other.
    signal(SIGCHLD, SIG_DFL); // If it stayed ignored, the status of llvm-dis would be lost.
    if (argc < 2) {
        print_help(stderr);
        return EXIT_TROUBLE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)
        return print(print_help);
    if (strcmp(argv[1], "--version") == 0)
        return print(print_version);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (strcmp(argv[1], COMMANDS[i]->name) == 0)
            return run(COMMANDS[i], argc - 1, (const char **)argv + 1);
    give_up("%s: no such command; try `lltok --help`", argv[1]);
}
