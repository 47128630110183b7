find_package(LibArchive REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

add_library(lltok_input STATIC child.c cut.c filter.c find_llvm_dis.c gzip.c magic.c names.c
            pool.c skip.c source.c stream.c texts.c tokenizer.c unpack.c walk.c zip.c)
target_compile_definitions(lltok_input PUBLIC _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(lltok_input PUBLIC lltok_static Threads::Threads
                      PRIVATE LibArchive::LibArchive ZLIB::ZLIB)
