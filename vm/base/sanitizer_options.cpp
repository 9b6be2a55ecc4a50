// What ASan and UBSan do in a build with CORTADO_SANITIZE, unless ASAN_OPTIONS says otherwise.
//
// A finding gets a status of its own, because 1 is also what an uncaught exception gives, and a
// test may expect that. Java programs ask for impossible sizes, and expect malloc to refuse. The VM
// frees nothing at exit.
#ifdef __SANITIZE_ADDRESS__
extern "C" const char* __asan_default_options() {
  return "exitcode=99:allocator_may_return_null=1:detect_leaks=0";
}
extern "C" const char* __ubsan_default_options() { return "exitcode=99:print_stacktrace=1"; }
#endif
