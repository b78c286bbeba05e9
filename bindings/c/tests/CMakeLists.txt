# The C and C++ tests, under AddressSanitizer. They take the library as FetchContent's users do.
cmake_minimum_required(VERSION 3.20)
project(tablewalk_tests C CXX)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)

include(FetchContent)
FetchContent_Declare(tablewalk SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../../.." SOURCE_SUBDIR bindings/c)
FetchContent_MakeAvailable(tablewalk)

enable_testing()
add_compile_options(-g -Wall -Wextra -Wpedantic -Wconversion -Werror -fsanitize=address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)
foreach(source refusals.c answers.cpp)
  foreach(linking static shared)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name}_${linking} ${source})
    target_link_libraries(${name}_${linking} tablewalk::${linking})
    add_test(NAME ${name}_${linking} COMMAND ${name}_${linking})
  endforeach()
endforeach()

# AddressSanitizer's own locks are not safe across a fork.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS "")
add_executable(forked forked.c)
target_link_libraries(forked tablewalk::static)
add_test(NAME forked COMMAND forked)
