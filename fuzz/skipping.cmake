if(LLTOK_BUILD_COMMAND)
  lltok_fuzz_target(skipping 600 "${texts};${faults}" lltok_input)
endif()
