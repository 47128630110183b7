add_library(lltok_passes STATIC baseline.c copy.c follower.c functions.c globals.c history.c omissions.c
            pass_names.c pipeline.c replay.c title.c)
target_compile_definitions(lltok_passes PUBLIC _GNU_SOURCE)
target_link_libraries(lltok_passes PUBLIC lltok_static)
