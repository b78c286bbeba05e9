# The C test for another system, with each way of linking. It takes the library as a subdirectory.
cmake_minimum_required(VERSION 3.20)
project(tablewalk_cross C)
add_subdirectory(../.. tablewalk)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY bin)
foreach(linking static shared)
  add_executable(refusals_${linking} ../refusals.c)
  target_link_libraries(refusals_${linking} tablewalk::${linking})
endforeach()
if(WIN32)
  add_custom_command(TARGET refusals_shared POST_BUILD COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:tablewalk::shared> bin)
endif()
