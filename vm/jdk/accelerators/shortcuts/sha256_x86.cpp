// The shortcut for SHA-256, which the processor has instructions for.
#include <cpuid.h>
#include <immintrin.h>

#include "vm/jdk/accelerators/shortcuts/shortcut.hpp"
#include "vm/runtime/library/jdk_members.hpp"

namespace cortado {
namespace {

#define CORTADO_USES_SHA [[gnu::target("sha,sse4.1")]]

constexpr int block_size = 64;

const JdkField<Array*> sha256_state{"sun/security/provider/SHA2", "state"};

bool has_sha_instructions() {
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  return __builtin_cpu_supports("sse4.1") && __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 &&
         (ebx & bit_SHA) != 0;
}

// The names below are those of the standard, FIPS 180-4. Each step is four of its rounds, and uses
// the four words of the message schedule that are in w[step % 4].

__m128i load(const void* from) { return _mm_loadu_si128(static_cast<const __m128i*>(from)); }
void store(void* to, __m128i value) { _mm_storeu_si128(static_cast<__m128i*>(to), value); }
__m128i reverse_words(__m128i words) { return _mm_shuffle_epi32(words, _MM_SHUFFLE(0, 1, 2, 3)); }

// Four big-endian words, the first in the highest place.
CORTADO_USES_SHA __m128i load_reversed(const uint8_t* bytes) {
  return _mm_shuffle_epi8(load(bytes),
                          _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
}

CORTADO_USES_SHA void compress_sha256(int32_t* h, const uint8_t* block, const int32_t* constants) {
  const __m128i first_abef = _mm_set_epi32(h[0], h[1], h[4], h[5]);
  const __m128i first_cdgh = _mm_set_epi32(h[2], h[3], h[6], h[7]);
  __m128i abef = first_abef;
  __m128i cdgh = first_cdgh;
  __m128i w[4];
#pragma GCC unroll 16
  for (size_t step = 0; step < 16; step++) {
    __m128i& words = w[step % 4];
    if (step < 4) {
      words = reverse_words(load_reversed(block + step * sizeof words));
    } else {
      const __m128i seven_back = _mm_alignr_epi8(w[(step + 3) % 4], w[(step + 2) % 4], 4);
      words = _mm_add_epi32(_mm_sha256msg1_epu32(words, w[(step + 1) % 4]), seven_back);
      words = _mm_sha256msg2_epu32(words, w[(step + 3) % 4]);
    }
    // Two rounds turn abef into cdgh, so the two variables swap roles and swap back.
    const __m128i added = _mm_add_epi32(words, load(constants + 4 * step));
    cdgh = _mm_sha256rnds2_epu32(cdgh, abef, added);
    abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(added, added));
  }
  abef = _mm_add_epi32(abef, first_abef);
  cdgh = _mm_add_epi32(cdgh, first_cdgh);
  store(h, reverse_words(_mm_unpackhi_epi64(cdgh, abef)));
  store(h + 4, reverse_words(_mm_unpacklo_epi64(cdgh, abef)));
}

// The library has the table of constants already. SHA-224 and SHA-256 are its two subclasses.
const int32_t* round_constants(const Klass* sha2) {
  static const uint32_t offset = jdk_field(sha2, "ROUND_CONSTS").offset;
  return sha2->mirror()->get<Array*>(offset)->elements<int32_t>().data();
}

Answer sha256(Object* digest, Array* data, int32_t from) {
  const auto block = slice<uint8_t>(data, from, block_size);
  if (digest == nullptr || !block) return Answer::declined();
  compress_sha256(sha256_state.get(digest)->elements<int32_t>().data(), block->data(),
                  round_constants(digest->klass()->super));
  return Answer::done();
}

const BuiltinTable sha256_shortcuts{"sun/security/provider/SHA2",
                                    {shortcut<sha256>("implCompress0", "([BI)V")},
                                    has_sha_instructions};

}  // namespace
}  // namespace cortado
