# Installs every shared library that `program` needs but glibc's, each with its licence.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)[.]so")
set(destination ${CMAKE_INSTALL_PREFIX}/lib/cortado)
foreach(library IN LISTS libraries)
  file(INSTALL ${library} DESTINATION ${destination} FOLLOW_SYMLINK_CHAIN)
  cmake_path(GET library FILENAME name)
  execute_process(COMMAND dpkg-query --search "*/x86_64-linux-gnu/${name}"
    OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  file(REAL_PATH /usr/share/doc/${package}/copyright licence)
  file(INSTALL ${licence} DESTINATION ${destination}/licences RENAME ${package})
endforeach()
