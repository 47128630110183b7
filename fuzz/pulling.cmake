if(LLTOK_BUILD_COMMAND)
  lltok_fuzz_target(pulling 40 "${samples};${faults}" lltok_arrow)
  target_link_options(lltok_fuzz_pulling INTERFACE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=strdup)
endif()
