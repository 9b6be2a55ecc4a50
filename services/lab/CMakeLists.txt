# cortado-lab. It drives a cortado child, and links nothing of the running VM.
find_path(LAB_CLI11_INCLUDE_DIR CLI/CLI.hpp)
find_library(LAB_EDIT_LIBRARY edit)
find_library(LAB_MARKDOWN_LIBRARY md4c-html)
find_library(LAB_SECCOMP_LIBRARY seccomp)
find_library(LAB_ARCHIVE_LIBRARY archive)
if(NOT LAB_CLI11_INCLUDE_DIR OR NOT LAB_EDIT_LIBRARY OR NOT LAB_MARKDOWN_LIBRARY
   OR NOT LAB_SECCOMP_LIBRARY OR NOT LAB_ARCHIVE_LIBRARY)
  message(STATUS "CLI11, libedit, md4c, libseccomp or libarchive is missing, so cortado-lab is left out")
  return()
endif()

# An OBJECT library, because an archive would drop the files that only register themselves.
file(GLOB_RECURSE lab_sources CONFIGURE_DEPENDS common/*.cpp classroom/*.cpp projects/*.cpp debugger/*.cpp)
add_library(cortado-lab-objects OBJECT ${lab_sources})
target_link_libraries(cortado-lab-objects PUBLIC cortado-settings ${LAB_EDIT_LIBRARY} ${LAB_MARKDOWN_LIBRARY}
  ${LAB_SECCOMP_LIBRARY} ${LAB_ARCHIVE_LIBRARY})
target_precompile_headers(cortado-lab-objects PRIVATE <nlohmann/json.hpp> <fmt/core.h>)
# The tool mostly waits for the user or for the VM, and its libraries are slow to optimize.
target_compile_options(cortado-lab-objects PRIVATE -Og -g0)
# But each step reads and writes a stop of up to 100 KB.
set_source_files_properties(common/json.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

add_executable(cortado-lab main.cpp ${PROJECT_SOURCE_DIR}/vm/base/format.cpp)
target_include_directories(cortado-lab SYSTEM PRIVATE ${LAB_CLI11_INCLUDE_DIR})
target_compile_options(cortado-lab PRIVATE -O0 -g0)
target_link_libraries(cortado-lab PRIVATE cortado-lab-objects)
add_dependencies(cortado-lab cortado)

# With the launcher's own code, both programs choose the same JDK and share one cache of classes.
file(GLOB_RECURSE common_sources CONFIGURE_DEPENDS ../common/*.cpp)
add_library(cortado-lab-common OBJECT ${common_sources}
  ${PROJECT_SOURCE_DIR}/vm/base/check.cpp
  ${PROJECT_SOURCE_DIR}/vm/base/os/installation_linux.cpp
  ${PROJECT_SOURCE_DIR}/vm/base/words.cpp
  ${PROJECT_SOURCE_DIR}/vm/runtime/library/release.cpp)
target_link_libraries(cortado-lab-common PRIVATE cortado-settings)
target_compile_options(cortado-lab-common PRIVATE -Og -g0)
target_link_libraries(cortado-lab PRIVATE cortado-lab-common)

# The build folder has the shape of an installation, so the labs are found in the same way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/cortado)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/samples ${PROJECT_BINARY_DIR}/share/cortado/samples SYMBOLIC)

file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/kit-objects
  CONTENT "$<TARGET_OBJECTS:cortado>;$<TARGET_OBJECTS:cortado-objects>")
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/lib/cortado-kit/objects/list VERBATIM
  DEPENDS cortado packaging/make_kit.cmake packaging/build-vm
  COMMAND ${CMAKE_COMMAND} -Dsource_dir=${PROJECT_SOURCE_DIR} -Dbinary_dir=${PROJECT_BINARY_DIR}
    -Dfmt_dir=${FMT_INCLUDE_DIR} "-Dlibraries=${ASMJIT_LIBRARY}$<SEMICOLON>${FFI_LIBRARY}"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/packaging/make_kit.cmake)
add_custom_target(cortado-kit DEPENDS ${PROJECT_BINARY_DIR}/lib/cortado-kit/objects/list)
add_dependencies(cortado-lab cortado-kit)

# embed_page(OUTPUT FILE...) writes a C++ initializer for each file. Its name there is its path below
# page/, or else its own name.
function(embed_page output)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(entries "")
  foreach(file IN LISTS ARGN)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/page OUTPUT_VARIABLE name)
    if(name MATCHES "^\\.\\./")
      cmake_path(GET file FILENAME name)
    endif()
    file(READ ${file} text)
    string(APPEND entries "{\"${name}\", R\"page_file(${text})page_file\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "@entries@" @ONLY)
endfunction()

add_subdirectory(viewer)
add_subdirectory(server)
