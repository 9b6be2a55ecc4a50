cmake_minimum_required(VERSION 3.22)
project(cortado VERSION 0.2.0 LANGUAGES C CXX)

option(CORTADO_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CORTADO_WERROR "Treat warnings as errors" OFF)
option(CORTADO_LINT "Leave out what only g++ understands, so that clang-tidy can read the commands" OFF)
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ${CORTADO_LINT})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug" FORCE)
endif()
# Line tables cost little and let crash reports and profilers name the source.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g1")

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER
    env CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    CCACHE_INODECACHE=1 ${CCACHE})  # or it would hash the precompiled header for every file
endif()

# The build needs only the JDK's jni.h, javac and jar.
# The class library is chosen again at each run.
if(NOT CORTADO_JAVA_HOME)
  if(NOT "$ENV{JAVA_HOME}" STREQUAL "")
    set(CORTADO_JAVA_HOME $ENV{JAVA_HOME})
  else()
    find_program(JAVA_ON_PATH java)
    file(REAL_PATH "${JAVA_ON_PATH}" java_executable)
    cmake_path(GET java_executable PARENT_PATH java_bin)
    cmake_path(GET java_bin PARENT_PATH CORTADO_JAVA_HOME)
  endif()
endif()
if(NOT EXISTS "${CORTADO_JAVA_HOME}/include/jni.h")
  message(FATAL_ERROR "No JDK found. Run ./dev build, which installs one, or set JAVA_HOME.")
endif()

find_path(FMT_INCLUDE_DIR fmt/core.h REQUIRED)
find_path(FFI_INCLUDE_DIR ffi.h REQUIRED)
find_library(FFI_LIBRARY NAMES libffi_pic.a ffi REQUIRED)
find_path(ASMJIT_INCLUDE_DIR asmjit/x86.h REQUIRED)
find_library(ASMJIT_LIBRARY NAMES libasmjit.a asmjit REQUIRED)
find_package(Threads REQUIRED)

add_library(cortado-settings INTERFACE)
target_include_directories(cortado-settings INTERFACE ${PROJECT_SOURCE_DIR})
target_include_directories(cortado-settings SYSTEM INTERFACE
  ${CORTADO_JAVA_HOME}/include ${CORTADO_JAVA_HOME}/include/linux
  ${FMT_INCLUDE_DIR} ${FFI_INCLUDE_DIR})
target_compile_definitions(cortado-settings INTERFACE CORTADO_VERSION="${PROJECT_VERSION}")
# Java's arithmetic rounds after every operation, so a multiply and an add must never fuse.
# Designated initializers leave out the fields that keep their defaults.
target_compile_options(cortado-settings INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno
  $<$<NOT:$<BOOL:${CORTADO_SANITIZE}>>:-ftls-model=local-exec>
  $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>
  $<$<BOOL:${CORTADO_WERROR}>:-Werror>)
# At a fixed low address, a decoded instruction names its handler in 32 bits, and start-up has no
# relocations to apply.
target_compile_options(cortado-settings INTERFACE -fno-pie)
target_link_options(cortado-settings INTERFACE -no-pie)
target_link_libraries(cortado-settings INTERFACE ${FFI_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS})
if(CORTADO_SANITIZE)
  # -Og, because the checks make so much code that optimizing it is slow.
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(cortado-settings INTERFACE ${sanitizers} -Og)
  target_link_options(cortado-settings INTERFACE ${sanitizers})
else()
  # A shared libstdc++ would not see the replaced operator new, which the version script hides.
  target_link_options(cortado-settings INTERFACE -static-libstdc++ -static-libgcc)
endif()

# An OBJECT library, because an archive would drop the JVM_* functions that only the JDK calls.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  vm/*.cpp gc/*.cpp interpreter/*.cpp codecache/*.cpp services/*.cpp)
list(REMOVE_ITEM sources ${PROJECT_SOURCE_DIR}/services/launcher/main.cpp)
list(FILTER sources EXCLUDE REGEX "/services/lab/.*\\.cpp$")
add_library(cortado-objects OBJECT ${sources})
target_link_libraries(cortado-objects PUBLIC ${ASMJIT_LIBRARY} cortado-settings)

# What runs only when somebody asks for a report or a stop is not worth the time that -O2 takes.
file(GLOB_RECURSE cold_sources
  services/attach/*.cpp services/crash/*.cpp services/management/*.cpp services/statistics/*.cpp
  services/stepper/*.cpp)
set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

# Parsing these takes longer than compiling most files. The lint builds without them, so every file
# still has to include what it uses.
target_precompile_headers(cortado-objects PRIVATE
  <algorithm> <array> <atomic> <filesystem> <functional> <map> <memory> <optional> <span> <string>
  <unordered_map> <vector> <fmt/core.h>)
# Left to itself, GCC merges the handlers' indirect jumps, which the processor then predicts badly.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT CORTADO_LINT)
  set_source_files_properties(interpreter/loop/dispatch.cpp PROPERTIES
    COMPILE_OPTIONS "-fno-gcse;-fno-crossjumping;-fno-tree-vectorize")
  # At -O2 it vectorizes only loops whose length it knows.
  set_source_files_properties(vm/jdk/accelerators/shortcuts/strings.cpp PROPERTIES
    COMPILE_OPTIONS -fvect-cost-model=dynamic)
endif()

# The JDK's native libraries ask for libjvm.so. With that soname, the executable is the answer.
set(exports ${PROJECT_SOURCE_DIR}/vm/jdk/exports.map)
add_executable(cortado services/launcher/main.cpp)
target_link_libraries(cortado PRIVATE cortado-objects)
target_link_options(cortado PRIVATE
  LINKER:-E LINKER:-soname,libjvm.so "LINKER:--version-script=${exports}")
set_target_properties(cortado PROPERTIES LINK_DEPENDS ${exports})

# The class cortado.VM. The executable looks for it in ../lib.
set(vm_class ${PROJECT_SOURCE_DIR}/services/management/cortado/VM.java)
add_custom_command(OUTPUT lib/cortado.jar DEPENDS ${vm_class} VERBATIM
  COMMAND ${CORTADO_JAVA_HOME}/bin/javac --release 17 -d generated/classes ${vm_class}
  COMMAND ${CORTADO_JAVA_HOME}/bin/jar -c -f lib/cortado.jar -C generated/classes cortado)
# What cortado runs to compile a source. Inflating it would cost each compilation some time.
set(javac_folder ${PROJECT_SOURCE_DIR}/services/common/java/javac)
file(GLOB javac_sources CONFIGURE_DEPENDS ${javac_folder}/*.java)
add_custom_command(OUTPUT lib/cortado-javac.jar VERBATIM
  DEPENDS ${javac_sources} ${javac_folder}/manifest.txt
  COMMAND ${CMAKE_COMMAND} -E rm -rf generated/javac
  COMMAND ${CORTADO_JAVA_HOME}/bin/javac -source 17 -target 17 -d generated/javac ${javac_sources}
    --add-exports java.base/jdk.internal.jimage=ALL-UNNAMED
    --add-exports jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED
  COMMAND ${CORTADO_JAVA_HOME}/bin/jar -c --no-compress -f lib/cortado-javac.jar
    -m ${javac_folder}/manifest.txt -C generated/javac .)
add_custom_target(cortado-jar DEPENDS lib/cortado.jar lib/cortado-javac.jar)
add_dependencies(cortado cortado-jar)

enable_testing()
add_subdirectory(services/lab)
include(services/lab/packaging/install.cmake)

# tests/tools/fuzz links the fuzz targets itself, with clang. They are listed here for the lint.
add_library(cortado-archive STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:cortado-objects>)
file(GLOB fuzz_targets CONFIGURE_DEPENDS tests/fuzz/*_fuzzer.cpp)
add_library(cortado-fuzz-targets OBJECT EXCLUDE_FROM_ALL ${fuzz_targets})
target_link_libraries(cortado-fuzz-targets PRIVATE cortado-settings)

# A suite that cannot run stays in ctest's list, so that its absence is seen.
function(add_skipped_test name reason)
  add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/tests/tools/skip-suite ${name} "${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()
if(NOT TARGET cortado-viewer-objects)
  set(without_lab "cortado-lab and its viewer need CLI11, libedit, md4c, libseccomp, libarchive and cpp-httplib")
endif()

find_package(GTest CONFIG QUIET)
find_package(rapidcheck CONFIG QUIET)
if(GTest_FOUND AND rapidcheck_FOUND)
  file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/*_test.cpp)
  if(without_lab)
    list(FILTER test_sources EXCLUDE REGEX "/tests/services/(lab|viewer)/")
    add_skipped_test(unit.lab "${without_lab}")
  endif()
  add_executable(cortado-tests ${test_sources})
  if(TARGET cortado-lab)
    target_link_libraries(cortado-tests PRIVATE cortado-lab-objects)
    add_dependencies(cortado-tests cortado-lab)
  endif()
  if(NOT without_lab)
    # Without cpp-httplib's compiler flags, which no test needs.
    target_link_libraries(cortado-tests PRIVATE $<LINK_ONLY:cortado-viewer-objects>)
  endif()
  # Test code is mostly macros and templates: optimizing it would double the build for nothing.
  target_compile_options(cortado-tests PRIVATE -O0)
  target_link_libraries(cortado-tests PRIVATE
    cortado-objects GTest::gmock GTest::gtest_main rapidcheck)
  target_precompile_headers(cortado-tests PRIVATE <gmock/gmock.h> <rapidcheck/gtest.h> <fmt/core.h>)
  # The launcher's tests read docs/, and run cortado beside the JDK's java.
  add_dependencies(cortado-tests cortado)
  file(GLOB launcher_tests tests/services/viewer/*_test.cpp tests/services/lab/*_test.cpp tests/services/launcher/*_test.cpp
    tests/codecache/sweeper_test.cpp tests/vm/seeded/seeded_run_test.cpp)
  set_source_files_properties(${launcher_tests} PROPERTIES COMPILE_DEFINITIONS
    "CORTADO_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";CORTADO_TEST_JAVA_HOME=\"${CORTADO_JAVA_HOME}\"")
  if(CORTADO_SANITIZE)
    set(unsanitizable :CrashReport.*:LauncherEndToEnd.QuestionsAboutTheVm:TrackerTest.ABurstOfBlocks*)
    add_skipped_test(unit.ABurstOfBlocks "ASan takes over operator new, so NMT does not see its own table")
    add_skipped_test(unit.CrashReport "the crash report changes stacks behind ASan's back")
    add_skipped_test(launcher.QuestionsAboutTheVm "ASan's shadow memory leaves no room for a 31 GB heap")
  endif()
  add_test(NAME launcher COMMAND cortado-tests --gtest_brief=1 --gtest_filter=*EndToEnd.*-${unsanitizable})
  add_test(NAME unit COMMAND cortado-tests --gtest_brief=1 --gtest_filter=-*EndToEnd.*${unsanitizable})
  set_tests_properties(unit PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
else()
  add_skipped_test(unit "it needs GoogleTest and RapidCheck")
  add_skipped_test(launcher "it needs GoogleTest and RapidCheck")
endif()
if(EXISTS ${PROJECT_SOURCE_DIR}/tests/programs/CMakeLists.txt)
  add_subdirectory(tests/programs)
endif()
