find_package(Threads REQUIRED)

add_library(lltok_input STATIC aliases.c bitcode.c child.c cpus.c cut.c embedded.c filter.c
            find_llvm_dis.c halt.c lane.c library.c magic.c names.c parquet.c passed_over.c pieces.c
            pipeline.c pool.c puller.c skip.c source.c stream.c texts.c tokenizer.c walk.c zip.c)
target_compile_definitions(lltok_input PUBLIC _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(lltok_input PUBLIC lltok_static Threads::Threads)

# The command needs these. The Python package does without them, and says so when they are missed.
if(LLTOK_BUILD_COMMAND)
  set(need REQUIRED)
endif()
find_package(LibArchive ${need})
find_package(LibLZMA ${need})
find_library(LLTOK_ISAL isal ${need})
find_path(LLTOK_ISAL_INCLUDE isa-l/igzip_lib.h ${need})
if(LibArchive_FOUND AND LibLZMA_FOUND AND LLTOK_ISAL AND LLTOK_ISAL_INCLUDE)
  target_sources(lltok_input PRIVATE frames.c gzip.c unpack.c zip_members.c)
  target_include_directories(lltok_input SYSTEM PRIVATE ${LLTOK_ISAL_INCLUDE})
  target_link_libraries(lltok_input PRIVATE LibArchive::LibArchive LibLZMA::LibLZMA ${LLTOK_ISAL})
  # Compiled in any case, so that it is checked.
  add_library(lltok_no_unpack OBJECT no_unpack.c)
  target_link_libraries(lltok_no_unpack PRIVATE lltok_input)
else()
  target_sources(lltok_input PRIVATE no_unpack.c)
endif()
