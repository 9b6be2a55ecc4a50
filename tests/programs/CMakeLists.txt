# Registers the program runner with ctest, once for each row of modes.txt.
set(tools "${PROJECT_SOURCE_DIR}/tests/tools")

function(add_tool_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  cmake_host_system_information(RESULT processors QUERY NUMBER_OF_LOGICAL_CORES)
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "CORTADO_BUILD=${PROJECT_BINARY_DIR};JAVA_HOME=${CORTADO_JAVA_HOME}"
    PROCESSORS ${processors}  # The runner uses them all.
    TIMEOUT 1800)
endfunction()

if(CORTADO_SANITIZE)
  # A sanitized VM is several times slower, so it runs the areas that do most in C++.
  # Programs ask for impossible sizes, and expect malloc to refuse.
  add_tool_test(programs.sanitized env ASAN_OPTIONS=allocator_may_return_null=1
    "${tools}/run-programs" samples/ bytecode/ linking/ native/ unloading/ jit/ sweeper/)
  return()
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS modes.txt)
file(STRINGS modes.txt rows REGEX "^[^# ]")
foreach(row IN LISTS rows)
  string(REGEX MATCH "^[^ ]+" mode "${row}")
  add_tool_test(programs.${mode} "${tools}/run-programs" --mode ${mode})
endforeach()

# The other releases, where they are installed. To save time they leave out the slow areas that do
# not depend on the class library. -DCORTADO_OTHER_JDKS=FOLDER;FOLDER names JDKs in other places.
file(GLOB installed_jdks /usr/lib/jvm/* /opt/* /opt/*/lib/jvm)
foreach(jdk IN LISTS CORTADO_OTHER_JDKS installed_jdks)
  if(EXISTS "${jdk}/release" AND EXISTS "${jdk}/bin/javac")
    file(STRINGS "${jdk}/release" version REGEX "^JAVA_VERSION=")
    string(REGEX MATCH "[0-9]+" release "${version}")
    if(release MATCHES "^(21|25)$" AND NOT TEST programs.jdk${release})
      add_tool_test(programs.jdk${release} env "CORTADO_JDK=${jdk}" "${tools}/run-programs"
        releases/ coursework/ invoke/ library/ linking/ management/ modules/ native/ reflection/
        runtime/ semantics/ threads/ unloading/WhatKeepsAClass)
      list(APPEND also_on_other_jdks --also-on "${jdk}")
    endif()
  endif()
endforeach()

add_tool_test(recorder "${CORTADO_JAVA_HOME}/bin/java"
  "${PROJECT_SOURCE_DIR}/tests/services/recorder/CheckRecorder.java"
  "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cortado" "${PROJECT_SOURCE_DIR}")
add_tool_test(tools "${tools}/tools-test")
add_tool_test(limits "${PROJECT_SOURCE_DIR}/tests/limits/limits-test")
add_tool_test(random-methods "${tools}/random-methods" --count 250 --mode batch --mode comp --mode java)
add_tool_test(labs "${PROJECT_SOURCE_DIR}/tests/labs/check-labs")
add_tool_test(mutants "${tools}/mutate-classes" --count 500)
add_tool_test(mutants.inferred "${tools}/mutate-classes" --count 500 --version 49)
if(TARGET cortado-lab)
  set(classroom "${PROJECT_SOURCE_DIR}/tests/classroom")
  add_tool_test(classroom.commands "${classroom}/commands-test")
  add_tool_test(classroom.labs "${classroom}/stock-labs-test" --seeds 2)
  if(also_on_other_jdks)
    add_tool_test(classroom.jdks "${classroom}/stock-labs-test" --seeds 1 ${also_on_other_jdks} who-allocated)
  endif()
  add_tool_test(classroom.package "${classroom}/package-test")
  add_tool_test(docs "${tools}/check-docs")
endif()
