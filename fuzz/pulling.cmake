if(LLTOK_BUILD_COMMAND)
  lltok_fuzz_target(pulling 20 "${samples}" lltok_arrow)
  target_link_options(lltok_fuzz_pulling INTERFACE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=strdup)

  # A list that names a folder of archives, so that allocations fail in the walk and in unpacking too.
  set(packed ${CMAKE_CURRENT_BINARY_DIR}/packed)
  file(WRITE ${packed}.list "${packed}\n")
  file(MAKE_DIRECTORY ${packed}/inner)
  set(sample ${PROJECT_SOURCE_DIR}/corpus/samples/llvm-3.ll)
  file(ARCHIVE_CREATE OUTPUT ${packed}/a.tgz PATHS ${sample} COMPRESSION GZip)
  # One zip only: two at once call mktime(), whose lock the thread sanitizer cannot see.
  file(ARCHIVE_CREATE OUTPUT ${packed}/inner/b.zip PATHS ${sample} FORMAT zip)
  file(ARCHIVE_CREATE OUTPUT ${packed}/inner/c.tar.zst PATHS ${sample} COMPRESSION Zstd)
  target_compile_definitions(lltok_fuzz_pulling PRIVATE LLTOK_LIST_OF_PACKED="${packed}.list")
endif()
