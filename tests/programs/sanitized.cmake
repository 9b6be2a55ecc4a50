# A sanitized VM is several times slower, so it runs the areas that do most in C++.
# Programs ask for impossible sizes, and expect malloc to refuse. The VM frees nothing at exit.
add_tool_test(programs.sanitized env ASAN_OPTIONS=allocator_may_return_null=1:detect_leaks=0
  "${tools}/run-programs" samples/ bytecode/ linking/ native/ unloading/ jit/ sweeper/)
set_tests_properties(programs.sanitized PROPERTIES LABELS quick)
