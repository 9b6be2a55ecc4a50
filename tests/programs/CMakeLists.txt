# Registers with ctest the suites that are scripts, and the program runner for each row of modes.txt.
set(tools "${PROJECT_SOURCE_DIR}/tests/tools")

# ./dev test configures each time, so --long takes effect here too.
if("$ENV{CORTADO_LONG}")
  set(long ON)
  set(time_limit 14400)
  set(method_count 5000)
  set(mutant_count 10000)
  set(solver_seeds 25)
  set(classroom_seeds 10)
else()
  set(time_limit 1800)
  set(method_count 250)
  set(mutant_count 500)
  set(solver_seeds 5)
  set(classroom_seeds 2)
endif()

# add_tool_test(NAME [NEEDS THING] COMMAND...). If without_THING holds a reason, the test is skipped.
function(add_tool_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" NEEDS "")
  if(without_${test_NEEDS})
    add_skipped_test(${name} "${without_${test_NEEDS}}")
    return()
  endif()
  add_test(NAME ${name} COMMAND ${test_UNPARSED_ARGUMENTS})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "CORTADO_BUILD=${PROJECT_BINARY_DIR};JAVA_HOME=${CORTADO_JAVA_HOME}"
    TIMEOUT ${time_limit})
  # The runner uses every processor. The other suites use one, so they run side by side.
  if(name MATCHES "^programs")
    cmake_host_system_information(RESULT processors QUERY NUMBER_OF_LOGICAL_CORES)
    set_tests_properties(${name} PROPERTIES PROCESSORS ${processors})
  endif()
endfunction()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS modes.txt)
file(STRINGS modes.txt modes REGEX "^[^# ]")
list(TRANSFORM modes REPLACE " .*" "")
if(CORTADO_SANITIZE)
  list(REMOVE_ITEM modes java)
endif()
foreach(mode IN LISTS modes)
  add_tool_test(programs.${mode} "${tools}/run-programs" --mode ${mode})
endforeach()

# The other collectors run the programs that depend on one most. The long run has all, in every mode.
foreach(collector none semispace mark-sweep concurrent)
  set(flags -XX:Collector=${collector})
  if(collector STREQUAL concurrent)
    string(APPEND flags " -XX:+ConcurrentGCALot")
  endif()
  add_tool_test(programs.${collector} "${tools}/run-programs" --flags "${flags}"
    gc/ memory/ native/JniData management/CollectorBeans unloading/WhatKeepsAClass unloading/DeadPromises)
  foreach(mode IN LISTS modes)
    if(long AND NOT mode STREQUAL java AND NOT "${collector} ${mode}" STREQUAL "none gc-stress")
      add_tool_test(programs.${collector}.${mode} "${tools}/run-programs" --mode ${mode} --flags -XX:Collector=${collector})
    endif()
  endforeach()
  if(long)
    add_tool_test(programs.${collector}.checked "${tools}/run-programs" --flags "-XX:Collector=${collector} -XX:+CheckCollector")
  endif()
endforeach()

set(check_recorder "${PROJECT_SOURCE_DIR}/tests/services/recorder/CheckRecorder.java"
  "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cortado" "${PROJECT_SOURCE_DIR}")
add_tool_test(recorder "${CORTADO_JAVA_HOME}/bin/java" ${check_recorder})
add_tool_test(random-methods "${tools}/random-methods" --count ${method_count} --mode batch --mode comp --mode java
  --mode generational)
add_tool_test(random-methods.vectors "${tools}/random-methods" --first 1000000 --count ${method_count}
  --mode sse --mode avx2 --mode batch)
if(long)
  add_tool_test(random-methods.collectors "${tools}/random-methods" --count 50000 --mode batch
    --mode none --mode generational --mode semispace --mode mark-sweep --mode concurrent)
endif()
add_tool_test(mutants "${tools}/mutate-classes" --count ${mutant_count})
add_tool_test(mutants.inferred "${tools}/mutate-classes" --count ${mutant_count} --version 49)
add_tool_test(mutants.reflected "${tools}/mutate-classes" --count ${mutant_count}
  --only reflection/LateAttributes --only reflection/AnnotationKinds)
set_tests_properties(mutants mutants.inferred mutants.reflected PROPERTIES RESOURCE_LOCK mutants-folder)

# A sanitized VM is several times slower, so it runs only the suites above.
if(CORTADO_SANITIZE)
  set_tests_properties(programs.cortado mutants PROPERTIES LABELS quick)
  add_skipped_test(limits "ASan cannot start under a limit on address space")
  return()
endif()

# -DCORTADO_OTHER_JDKS=FOLDER;FOLDER names JDKs in unusual places.
foreach(release 21 25)
  execute_process(COMMAND "${tools}/other-jdk" find ${release} ${CORTADO_OTHER_JDKS}
    OUTPUT_VARIABLE jdk${release} OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT jdk${release})
    set(without_jdk${release} "there is no JDK ${release}. Run tests/tools/other-jdk install ${release}")
  endif()
  set(runner NEEDS jdk${release} env "CORTADO_JDK=${jdk${release}}" "${tools}/run-programs")
  if(long)
    foreach(mode IN LISTS modes)
      add_tool_test(programs.jdk${release}.${mode} ${runner} --mode ${mode})
    endforeach()
  else()
    # The slow areas that do not depend on the class library are left out.
    add_tool_test(programs.jdk${release} ${runner}
      releases/ coursework/ invoke/ library/ linking/ management/ modules/ native/ reflection/
      runtime/ semantics/ threads/ unloading/WhatKeepsAClass)
  endif()
endforeach()

add_tool_test(recorder.jdk25 NEEDS jdk25
  "${CORTADO_JAVA_HOME}/bin/java" "-Dtools.home=${jdk25}" ${check_recorder} events)

set(outside "${PROJECT_SOURCE_DIR}/tests/services/outside/outside-test")
execute_process(COMMAND "${tools}/heap-library" find OUTPUT_VARIABLE heap_library)
if(NOT heap_library)
  set(without_heap_library "it needs VisualVM's heap library. Run tests/tools/heap-library install")
endif()
if(NOT EXISTS /usr/share/maven-repo/org/apache/maven/plugins/maven-surefire-plugin)
  set(without_maven "it needs Debian's maven, libsurefire-java and junit4")
endif()
add_tool_test(outside "${outside}" dump_files gc_log recording jstat jmx jdk_folder)
add_tool_test(outside.dumps NEEDS heap_library "${outside}" dumps out_of_memory)
add_tool_test(outside.views NEEDS jdk25 env "CORTADO_JDK25=${jdk25}" "${outside}" views)
add_tool_test(outside.maven NEEDS maven "${outside}" maven)

add_tool_test(tools NEEDS lab "${tools}/tools-test")
add_tool_test(limits "${PROJECT_SOURCE_DIR}/tests/limits/limits-test")
add_tool_test(referee NEEDS lab "${PROJECT_SOURCE_DIR}/tests/services/referee/referee-test")
add_tool_test(same-run "${PROJECT_SOURCE_DIR}/tests/seeded/same-run-test")
add_tool_test(collectors NEEDS lab "${PROJECT_SOURCE_DIR}/tests/gc/collectors-test")
add_tool_test(labs NEEDS lab "${PROJECT_BINARY_DIR}/bin/cortado-lab" check-labs --seeds ${solver_seeds})

set(classroom "${PROJECT_SOURCE_DIR}/tests/classroom")
add_tool_test(classroom.commands NEEDS lab "${classroom}/commands-test")
add_tool_test(classroom.marking NEEDS lab "${classroom}/marking-test")
add_tool_test(classroom.labs NEEDS lab "${classroom}/stock-labs-test" --seeds ${classroom_seeds})
add_tool_test(classroom.projects NEEDS lab "${classroom}/projects-test")
add_tool_test(classroom.drift NEEDS lab "${classroom}/drift-test")
foreach(jdk jdk21 jdk25)
  string(JOIN ", and " without_lab_on_jdk ${without_lab} ${without_${jdk}})
  add_tool_test(classroom.${jdk} NEEDS lab_on_jdk
    "${classroom}/stock-labs-test" --seeds 1 --also-on "${${jdk}}" who-allocated)
endforeach()
if(long)
  add_tool_test(classroom.hotspot NEEDS lab "${classroom}/hotspot-test" "${CORTADO_JAVA_HOME}")
endif()
string(JOIN ", and " without_lab_on_jdk ${without_lab} ${without_jdk25})
set(hotspot_sample bets cards class-loading)
if(long)
  set(hotspot_sample)
endif()
add_tool_test(classroom.hotspot.jdk25 NEEDS lab_on_jdk "${classroom}/hotspot-test" "${jdk25}" ${hotspot_sample})
add_tool_test(classroom.package NEEDS lab "${classroom}/package-test")
add_tool_test(docs NEEDS lab "${tools}/check-docs")
add_tool_test(docs.tour "${tools}/check-tour")
add_tool_test(docs.paths "${tools}/check-paths")

set(browser_tests "${PROJECT_SOURCE_DIR}/tests/browser")
find_program(BROWSER_TEST_NODE node)
find_program(BROWSER_TEST_CHROMIUM chromium)
find_program(BROWSER_TEST_FIREFOX firefox-esr)
set(without_browser "${without_lab}")
if(NOT BROWSER_TEST_NODE OR NOT BROWSER_TEST_CHROMIUM OR NOT BROWSER_TEST_FIREFOX
   OR NOT EXISTS "${browser_tests}/node_modules")
  set(without_browser "it needs Node, Chromium, Firefox ESR and npm ci in tests/browser")
endif()
add_tool_test(browser NEEDS browser "${BROWSER_TEST_NODE}" --test "${browser_tests}/viewer.test.js")
add_tool_test(server.routes NEEDS browser "${BROWSER_TEST_NODE}" --test "${browser_tests}/class_routes.js")
add_tool_test(server.pages NEEDS browser "${BROWSER_TEST_NODE}" --test "${browser_tests}/class_pages.js")
