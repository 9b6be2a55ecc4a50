// The body of a vector loop, as x86 instructions.
//
// A vector register holds several values side by side, one in each *lane*. Lane k works on round
// i + k of the loop, so one instruction does the work of several rounds:
//
//   a[i] = b[i] + 1       load       [ b[i]     | b[i+1]     | b[i+2]     | b[i+3]     ]
//                         broadcast  [ 1        | 1          | 1          | 1          ]
//                         add, store [ b[i] + 1 | b[i+1] + 1 | b[i+2] + 1 | b[i+3] + 1 ]
//
// The loop's widest type fills a register, which decides the number of lanes. A narrower value uses
// only the low part of its register. The register's size is a parameter: 16 bytes (SSE), 32 (AVX2)
// or 64 (AVX-512).
//
// All of this is inside one VectorLoop node, which the register allocator takes for a call. So no
// vector is ever spilled, or found in a frame at a safepoint, and nothing else needs to know of
// them.
#pragma once

#include "codecache/compiler/ir/builder.hpp"

namespace cortado::ir {

// Thrown when a loop has to stay as it is.
struct NotVectorized {
  std::string reason;
};

// The same instruction in SSE's encoding, which overwrites its first operand, and in AVX's.
struct VectorOpcode {
  uint32_t sse = 0;
  uint32_t avx = 0;
};

// One step, and the vector that it gives.
struct Lanes {
  enum Form : uint8_t {
    Broadcast,  // an input of the VectorLoop, in every lane
    Numbers,    // each lane's round, counted from 0
    Load,
    Store,      // a
    Unary,      // opcode a
    Binary,     // a opcode b
    Fused,      // three operands, such as a + b * c
    Shift,      // a by `immediate`, or else by the low 64 bits of b
    Compare,    // a opcode b: a lane of ones where it holds, and of zeros where not
    Narrow,     // the low half of each lane of a; b says which bytes those are
    UpperHalf,  // a, without its first `immediate` bytes
    Assign,     // a goes to the register of b, for the next round
    Result,     // the first lane of a takes the place of an input
  };
  static constexpr int none = -1;

  Form form;
  BasicType type;
  VectorOpcode opcode;
  Lanes* a = nullptr;
  Lanes* b = nullptr;
  int immediate = none;  // of a Load or a Store: bytes from the start of its stream
  int input = none;      // of a Load or a Store: its stream
  Lanes* c = nullptr;
  int reg = none;
  const Lanes* last_user = nullptr;
};

// Consecutive elements of an array: where the inputs of the VectorLoop say that they start.
struct Stream {
  int array;
  int index;  // an Int that counts elements or, from Unsafe, a Long that counts bytes
  BasicType type;
};

struct VectorCode {
  static constexpr int max_streams = 11;  // each needs a general register
  static constexpr int registers = 14;    // vector registers; the last two are the emitter's own

  int width;  // of a register, in bytes
  int lanes = 0;
  // A round that has one store, at its end, and sums nothing, may be computed twice. Then the first
  // and the last vector can overlap the others, and any number of rounds from `lanes` up will do.
  bool may_overlap = false;
  Vector<Node*> inputs{nullptr};  // the first is the number of rounds, which the caller fills in
  Vector<Stream> streams;
  Vector<Lanes*> before;
  Vector<Lanes*> round;
  Vector<Lanes*> after;
};

// Chooses the instructions. What x86 lacks, it makes of others, or else throws NotVectorized.
class VectorBuilder {
 public:
  // `scalars` is for values that are worked out once, outside the vector code.
  VectorBuilder(Builder& scalars, int width);

  Lanes* broadcast(Node* value, BasicType type);
  Lanes* numbers() { return add({Lanes::Numbers, Type::Int}); }
  int new_stream(Node* array, Node* index, BasicType type);
  // `offset` counts elements from the stream's start.
  Lanes* load(int stream, int offset);
  // Every second, fourth or eighth element.
  Lanes* load_spaced(int stream, int offset, int stride);
  // With several values, each round stores that many elements in a row.
  void store(int stream, int offset, std::span<Lanes* const> values);

  Lanes* compute(Kind kind, Lanes* a);
  Lanes* compute(Kind kind, Lanes* a, Lanes* b);
  Lanes* add_product(Lanes* a, Lanes* b, Lanes* c);
  // `distance` is an Int from 0 to 63, and may exceed the bits of a lane.
  Lanes* shift(Kind kind, Lanes* a, Node* distance);
  Lanes* shift_each(Kind kind, Lanes* a, Lanes* distances);
  Lanes* round(Lanes* a, RoundingMode mode);
  // The whole product of two vectors of ints.
  Lanes* multiply_to_long(Lanes* a, Lanes* b);
  Lanes* convert(Lanes* a, BasicType to);
  Lanes* reinterpret(Lanes* a, BasicType as);
  // With NaN, only NotEqual holds.
  Lanes* select(Condition condition, Lanes* a, Lanes* b, Lanes* if_so, Lanes* if_not);

  // A vector that each round passes on to the next, with one partial result in each lane.
  Lanes* new_accumulator(BasicType type);
  // `next` is its value after a round. In the end `kind` combines the lanes. Returns the
  // argument_slot for a VectorResult.
  int reduce(Lanes* accumulator, Kind kind, Node* start, Lanes* next);

  // The same for `hash = factor * hash + term`, with ints.
  int reduce_hash(Node* start, uint32_t factor, Lanes* term);

  VectorCode* finish();

 private:
  struct Accumulator {
    Lanes* lanes;
    Kind kind;
    Node* start;
    // Only of a hash:
    uint32_t factor = 1;
    Lanes* factor_per_vector = nullptr;
    Lanes* scaled_start = nullptr;
  };

  void combine_lanes(const Accumulator& accumulator);
  Lanes* add(const Lanes& step);
  Lanes* binary(VectorOpcode opcode, Lanes* a, Lanes* b) {
    return add({Lanes::Binary, a->type, opcode, a, b});
  }
  Lanes* constant(BasicType type, Slot bits);
  int new_input(Node* value);
  Lanes* compare(Condition condition, Lanes* a, Lanes* b);
  Lanes* choose_extreme(Kind kind, Lanes* a, Lanes* b);
  Lanes* count_bits(Kind kind, Lanes* a);
  Lanes* reverse_bytes(Lanes* a);
  Lanes* multiply_longs(Lanes* a, Lanes* b);
  Lanes* resize(Lanes* a, BasicType to);
  Lanes* truncate_to_int(Lanes* a);
  Lanes* convert_with_long(Lanes* a, BasicType to);
  void assign_registers() const;

  Builder& scalars_;
  VectorCode& code_;
  Vector<Lanes*>* steps_;  // where `add` appends
  Vector<Accumulator> accumulators_;
};

// In bytes: the widest that the processor has and -XX:MaxVectorSize allows. 0 if there is none.
int vector_width();
std::string_view name_of_vector_width(int width);

// The last operand of roundsd and roundpd.
int rounding_control(RoundingMode mode);

}  // namespace cortado::ir
