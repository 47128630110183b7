# A user's project. With FETCH_FROM it gets lltok from that git URL, and else finds it installed.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES C CXX)

if(FETCH_FROM)
  include(FetchContent)
  FetchContent_Declare(lltok GIT_REPOSITORY ${FETCH_FROM} GIT_TAG ${FETCH_COMMIT})
  FetchContent_MakeAvailable(lltok)
else()
  find_package(lltok 1.0 REQUIRED)
endif()

configure_file(user.c user.cpp COPYONLY)
add_executable(user_c user.c)
add_executable(user_cxx ${CMAKE_CURRENT_BINARY_DIR}/user.cpp)
add_executable(user_static user.c)
target_link_libraries(user_c PRIVATE lltok::lltok)
target_link_libraries(user_cxx PRIVATE lltok::lltok)
target_link_libraries(user_static PRIVATE lltok::static)
