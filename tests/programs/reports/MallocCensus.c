// Preloaded into a VM, this stands in front of glibc's malloc. It prints the offset of each place
// in the executable that calls it, once, and knows nothing of the VM's own tracking.
#define _GNU_SOURCE
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* block, size_t size);
void* __libc_memalign(size_t alignment, size_t size);

static uintptr_t code_start;
static uintptr_t code_end;
static _Atomic uintptr_t seen[4096];

// The executable is listed first.
static int find_code(struct dl_phdr_info* file, size_t size, void* unused) {
  for (int i = 0; i < file->dlpi_phnum; i++) {
    const Elf64_Phdr* segment = &file->dlpi_phdr[i];
    if (segment->p_flags & PF_X) code_end = file->dlpi_addr + segment->p_vaddr + segment->p_memsz;
  }
  code_start = file->dlpi_addr;
  return 1;
}

__attribute__((constructor)) static void start(void) { dl_iterate_phdr(find_code, NULL); }

static void note(void* return_address) {
  const uintptr_t call = (uintptr_t)return_address - 1;
  if (call < code_start || call >= code_end || seen[call % 4096] == call) return;
  seen[call % 4096] = call;
  char line[32];
  if (write(STDERR_FILENO, line, sprintf(line, "%#lx\n", call - code_start)) < 0) _exit(2);
}

void* malloc(size_t size) {
  note(__builtin_return_address(0));
  return __libc_malloc(size);
}

void* calloc(size_t count, size_t size) {
  note(__builtin_return_address(0));
  return __libc_calloc(count, size);
}

void* realloc(void* block, size_t size) {
  note(__builtin_return_address(0));
  return __libc_realloc(block, size);
}

void* aligned_alloc(size_t alignment, size_t size) {
  note(__builtin_return_address(0));
  return __libc_memalign(alignment, size);
}
