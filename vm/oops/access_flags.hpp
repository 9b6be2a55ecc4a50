// The modifiers of a class or a member, with the class file's bit values.
#pragma once

#include <cstdint>

namespace cortado {

struct AccessFlags {
  enum Bit : uint16_t {
    Public = 0x0001,
    Private = 0x0002,
    Protected = 0x0004,
    Static = 0x0008,
    Final = 0x0010,
    Synchronized = 0x0020,  // of a method
    Super = 0x0020,         // of a class
    Volatile = 0x0040,      // of a field
    Varargs = 0x0080,       // of a method
    Native = 0x0100,
    Interface = 0x0200,
    Abstract = 0x0400,
    Synthetic = 0x1000,
    Module = 0x8000,
  };

  uint16_t bits = 0;

  bool has(unsigned any_of) const { return (bits & any_of) != 0; }
  bool is_public() const { return has(Public); }
  bool is_private() const { return has(Private); }
  bool is_protected() const { return has(Protected); }
  bool is_static() const { return has(Static); }
  bool is_final() const { return has(Final); }
  bool is_synchronized() const { return has(Synchronized); }
  bool is_volatile() const { return has(Volatile); }
  bool is_native() const { return has(Native); }
  bool is_interface() const { return has(Interface); }
  bool is_abstract() const { return has(Abstract); }

  // Of a class. Every interface is abstract, but old compilers left that bit out.
  void add_implied_bits() {
    if (is_interface()) bits |= Abstract;
  }
};

}  // namespace cortado
