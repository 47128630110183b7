#include "tests/support/files.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

struct buffer read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    require(file != NULL, path);
    struct buffer text = {0};
    while (!feof(file)) {
        require(buffer_reserve(&text, BUFSIZ + 1), "allocating");
        text.size += fread(text.data + text.size, 1, BUFSIZ, file);
        text.data[text.size] = '\0';
        require(!ferror(file), path);
    }
    fclose(file);
    return text;
}

const char *guarded_copy(const char *bytes, size_t size, bool guard_end) {
    static char *room;
    static size_t room_size;
    if (!room || size > room_size) {
        size_t page = (size_t)sysconf(_SC_PAGESIZE);
        if (room)
            munmap(room - page, room_size + 2 * page);
        room_size = round_up(2 * size + 1, page);
        char *pages =
            mmap(NULL, room_size + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        require(pages != MAP_FAILED, "mmap");
        room = pages + page;
        require(mprotect(room, room_size, PROT_READ | PROT_WRITE) == 0, "mprotect");
    }
    return memcpy(guard_end ? room + room_size - size : room, bytes, size);
}
