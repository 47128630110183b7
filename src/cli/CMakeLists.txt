find_library(LLTOK_POPT popt REQUIRED)

file(GLOB commands CONFIGURE_DEPENDS commands/*.c)
lltok_program(lltok ${commands} chart.c command.c escape.c flags.c main.c output.c progress.c
              record.c temporary.c terminal.c)
target_link_libraries(lltok PRIVATE lltok_dag lltok_input lltok_foreign_names ${LLTOK_POPT})
