find_library(LLTOK_JANSSON jansson REQUIRED)
find_path(LLTOK_JANSSON_INCLUDE jansson.h REQUIRED)

add_library(lltok_store STATIC manifest.c npy.c twin_search.c reader.c vocabulary.c writer.c)
target_compile_definitions(lltok_store PRIVATE _GNU_SOURCE)
target_include_directories(lltok_store SYSTEM PRIVATE ${LLTOK_JANSSON_INCLUDE})
target_link_libraries(lltok_store PUBLIC lltok_dataset lltok_writes PRIVATE ${LLTOK_JANSSON})
